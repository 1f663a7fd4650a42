import { Pacer } from '../../live';
import { addToTally, tallyPaths } from '../../model/bulk/path-tally';
import { ZoodeckError } from '../../model/errors';
import { isWithin } from '../../model/paths';
import { COMPARE_LIMITS, kindOfDifference, type TreeComparison } from '../../model/tree/comparison';
import type { NodeData } from '../../model/znode';
import type { TreeReader } from '../../zk';
import { isSameData } from '../bulk/bulk-plan';
import type { ReadNode, WholeNode } from '../export/read-in-order';
import { pairNodes } from './diff-trees';

export interface ComparedSecrets {
  /** Asked about the nodes `there`. */
  holdsSecret(path: string, data: NodeData): boolean;
  /** What the reader may compare of a node on either side. The very same array if that is all of it. */
  comparable(path: string, data: NodeData): NodeData;
}

/** Compares the bytes of the nodes at and below `root`, for a promotion. ACLs are not compared. */
export async function compareTrees(
  clusters: { here: TreeReader; there: TreeReader },
  root: string,
  { holdsSecret, comparable }: ComparedSecrets,
  limits = COMPARE_LIMITS,
): Promise<TreeComparison> {
  const comparison: TreeComparison = {
    differences: [],
    counts: { same: 0, onlyHere: 0, onlyThere: 0, different: 0 },
    deniedHere: tallyPaths([]),
    deniedThere: tallyPaths([]),
    ephemeral: tallyPaths([]),
    masked: tallyPaths([]),
  };
  const { differences, counts } = comparison;

  function compare(path: string, here: WholeNode | undefined, there: WholeNode | undefined): void {
    if (here && there) {
      const [ours, theirs] = [comparable(path, here.data), comparable(path, there.data)];
      if (isSameData(ours, theirs)) {
        if (ours !== here.data || theirs !== there.data) addToTally(comparison.masked, path);
        else counts.same++;
        return;
      }
    }
    const secret = !!there && holdsSecret(path, there.data);
    const difference = { path, here: here?.stat.mzxid ?? null, there: there?.stat.mzxid ?? null, secret };
    counts[kindOfDifference(difference)]++;
    if (differences.length < limits.listed) differences.push(difference);
  }

  const [countHere, countThere] = [sizeCheck(limits), sizeCheck(limits)];
  const pacer = new Pacer();
  let ephemeralPath: string | undefined;
  for await (const pairs of pairNodes(clusters.here, clusters.there, root, { skipAcls: true })) {
    await pacer.each(pairs, ({ path, a, b }) => {
      const [here, there] = [countHere(a), countThere(b)];
      if (a && !here) addToTally(comparison.deniedHere, path);
      if (b && !there) addToTally(comparison.deniedThere, path);
      if (here?.stat.ephemeralOwner || there?.stat.ephemeralOwner) {
        addToTally(comparison.ephemeral, path);
        ephemeralPath = path;
      }
      const isLeftOut = here !== a || there !== b || (ephemeralPath !== undefined && isWithin(path, ephemeralPath));
      if (!isLeftOut) compare(path, here, there);
    });
  }
  return comparison;
}

/** Returns a function that counts one side's nodes towards the limits, and gives back those that could be read. */
function sizeCheck(limits: typeof COMPARE_LIMITS): (node: ReadNode | undefined) => WholeNode | undefined {
  let [knownNodes, bytes] = [1, 0];
  return (node) => {
    if (!node || 'denied' in node) return undefined;
    // A stat tells of children before they are read, so a huge node is refused early.
    knownNodes += node.stat.numChildren;
    bytes += node.path.length + node.stat.dataLength;
    if (knownNodes > limits.nodes || bytes > limits.bytes) {
      throw new ZoodeckError('COMPARE_TOO_LARGE', { nodes: limits.nodes, size: limits.bytes >> 20 });
    }
    return node;
  };
}
