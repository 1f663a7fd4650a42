/** Compares two trees by reading both in the same order, so that it holds only a few thousand nodes at a time. */
import { Pacer } from '../../live';
import { isDigestHidden, isSameAcl, withDigestsHidden } from '../../model/acl';
import { ZoodeckError } from '../../model/errors';
import { isProtectedPath, isWithin } from '../../model/paths';
import { compareNames } from '../../model/tree/natural-order';
import type { Acl } from '../../model/znode';
import type { CallOptions, TreeReader } from '../../zk';
import { isSameData } from '../bulk/bulk-plan';
import { type ReadNode, readInOrder, type WholeNode } from '../export/read-in-order';
import type { OrderedReadOptions } from '../export/walk-in-order';
import { assertUnprotected } from './node-writes';

/** One path in both trees. A side is undefined where the node does not exist. */
interface NodePair {
  path: string;
  a: ReadNode | undefined;
  b: ReadNode | undefined;
}

/** From the first tree to the second. */
export type NodeDifference = { path: string } & (
  | { type: 'added'; before?: undefined; after: WholeNode }
  | { type: 'removed'; before: WholeNode; after?: undefined }
  | { type: 'changed'; before: WholeNode; after: WholeNode; changes: ('data' | 'acl' | 'ephemeral')[] }
  /** A tree hides this node, so nothing is known of it or of those below it. */
  | { type: 'denied' }
);

/**
 * The nodes at and below `root` that differ in their data or ACL, or in being ephemeral. They come in batches, which
 * may be empty, in the order of the Tree screen. It throws NO_NODE if neither tree has `root`.
 */
export async function* diffTrees(
  a: TreeReader,
  b: TreeReader,
  root: string,
  options: CallOptions = {},
): AsyncGenerator<NodeDifference[]> {
  for await (const pairs of pairNodes(a, b, root, options)) yield pairs.flatMap((pair) => differenceOf(pair) ?? []);
}

export function differenceOf({ path, a: before, b: after }: NodePair): NodeDifference | undefined {
  if ((before && 'denied' in before) || (after && 'denied' in after)) return { path, type: 'denied' };
  if (!before) return after && { path, type: 'added', after };
  if (!after) return { path, type: 'removed', before };
  const changes = [
    !isSameData(before.data, after.data) && ('data' as const),
    !looksLikeSameAcl(before.acl, after.acl) && ('acl' as const),
    !before.stat.ephemeralOwner !== !after.stat.ephemeralOwner && ('ephemeral' as const),
  ].filter((change) => change !== false);
  return changes.length > 0 ? { path, type: 'changed', before, after, changes } : undefined;
}

/** A hash that a server hides cannot be told from another. */
function looksLikeSameAcl(a: Acl, b: Acl): boolean {
  const isHidden = a.some(isDigestHidden) || b.some(isDigestHidden);
  return isHidden ? isSameAcl(withDigestsHidden(a), withDigestsHidden(b)) : isSameAcl(a, b);
}

/** Every path of either tree, except those in `/zookeeper` and those below a node that one of them denies. */
export async function* pairNodes(
  treeA: TreeReader,
  treeB: TreeReader,
  root: string,
  { signal, skipAcls }: CallOptions & OrderedReadOptions = {},
): AsyncGenerator<NodePair[]> {
  for (const tree of [treeA, treeB]) assertUnprotected(tree, root);
  await Promise.all([treeA.sync(), treeB.sync()]);
  const [left, right] = [new OrderedNodes(treeA, root, { skipAcls }), new OrderedNodes(treeB, root, { skipAcls })];
  const pacer = new Pacer(signal);
  let deniedPath: string | undefined;
  let isFound = false;
  try {
    for (;;) {
      await Promise.all([left.fill(), right.fill()]);
      if (!left.next && !right.next) break;
      isFound = true;
      const pairs: NodePair[] = [];
      for (let pair = takePair(left, right); pair; pair = takePair(left, right)) {
        if (deniedPath !== undefined && isWithin(pair.path, deniedPath)) continue;
        if ([pair.a, pair.b].some((node) => node && 'denied' in node)) deniedPath = pair.path;
        pairs.push(pair);
      }
      yield pairs;
      if (pacer.isDue) await pacer.pause();
    }
  } finally {
    left.close();
    right.close();
  }
  if (!isFound) throw new ZoodeckError('NO_NODE', { path: root });
}

/** Undefined once a side has to read more, or both have ended. */
function takePair(left: OrderedNodes, right: OrderedNodes): NodePair | undefined {
  const [a, b] = [left.next, right.next];
  if (left.needsMore || right.needsMore) return undefined;
  const order = a && b ? comparePaths(a.path, b.path) : Number(!a) - Number(!b);
  const first = order <= 0 ? a : b;
  return (
    first && { path: first.path, a: order <= 0 ? left.take() : undefined, b: order >= 0 ? right.take() : undefined }
  );
}

/** The order of `readInOrder`: a node comes before those below it, and they before its next sibling. */
export function comparePaths(a: string, b: string): number {
  if (a === b) return 0;
  const [namesA, namesB] = [a.split('/'), b.split('/')];
  const index = namesA.findIndex((name, at) => name !== namesB[at]);
  const [nameA, nameB] = [namesA[index], namesB[index]];
  return nameA && nameB ? compareNames(nameA, nameB) : Number(!!nameA) - Number(!!nameB);
}

/** One tree's nodes, a chunk at a time. */
class OrderedNodes {
  readonly #chunks: AsyncGenerator<ReadNode[]>;
  readonly #chroot: string;
  /** The next one last. */
  #unread: ReadNode[] = [];
  #hasEnded = false;

  constructor(tree: TreeReader, root: string, options: OrderedReadOptions) {
    this.#chunks = readInOrder(tree, root, options);
    this.#chroot = tree.chroot;
  }

  get next(): ReadNode | undefined {
    return this.#unread.at(-1);
  }

  get needsMore(): boolean {
    return this.#unread.length === 0 && !this.#hasEnded;
  }

  take(): ReadNode | undefined {
    return this.#unread.pop();
  }

  async fill(): Promise<void> {
    while (this.needsMore) {
      const chunk = await this.#chunks.next();
      if (chunk.done) this.#hasEnded = true;
      else this.#unread = chunk.value.filter(({ path }) => !isProtectedPath(path, this.#chroot)).reverse();
    }
  }

  /** It does not wait, since the other tree's failure must not wait for this tree's reads. */
  close(): void {
    this.#chunks.return(undefined).catch(() => {});
  }
}
