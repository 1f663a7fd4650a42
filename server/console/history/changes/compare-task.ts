/** Compares a subtree at two instants. It looks only at the nodes that were written in between. */
import { matchingChanges } from '@/lib/admin/history/changes';
import { CHANGE, type Segment } from '@/lib/admin/history/index/segment';
import { locateZxid } from '@/lib/admin/history/locate-instant';
import type { PastTree } from '@/lib/admin/history/types';
import { comparePaths, differenceOf, type NodeDifference } from '@/lib/admin/tree/diff-trees';
import { hasRole, isAncestorOfGrant, maySee, type UserRights } from '@/lib/model/access';
import { firstSorted } from '@/lib/model/arrays';
import { ZoodeckError } from '@/lib/model/errors';
import type { Instant } from '@/lib/model/history';
import { type DifferenceKind, HISTORY_VIEW_LIMITS, type InstantComparison } from '@/lib/model/history-views';
import { joinPath } from '@/lib/model/paths';
import { hexOf } from '@/lib/model/znode';
import { VisibleHistory } from '../visible-history';
import type { IndexedHistory } from '../worker/indexed-history';

/** Each is read at both instants, while all other tasks wait. */
const MAX_NODES = 200_000;

/** By default it compares the ends of the newest span in which the tree is known. */
export function compareInstants(
  history: IndexedHistory,
  root: string,
  instants: { from?: Instant | undefined; to?: Instant | undefined },
  rights: UserRights,
): InstantComparison {
  const after = history.trees.at(instants.to, rights);
  const span = history.coverage().trees.findLast(({ from }) => BigInt(from.zxid) <= BigInt(after.position.zxid));
  const before = history.trees.at(instants.from ?? { zxid: (span?.from ?? after.position).zxid }, rights);
  const visible = new VisibleHistory(history, rights);
  const [earlier, later] =
    BigInt(before.position.zxid) <= BigInt(after.position.zxid) ? [before, after] : [after, before];
  const firstZxid = hexOf(BigInt(earlier.position.zxid) + 1n);

  const paths: string[] = [];
  for (const path of writtenBetween(history, root, earlier, later) ?? allPaths(root, [before, after], rights)) {
    if (maySee(rights, path) && paths.push(path) > MAX_NODES) {
      throw new ZoodeckError('HISTORY_COMPARE_TOO_LARGE', { nodes: MAX_NODES });
    }
  }

  function read(tree: PastTree, path: string) {
    const node = visible.nodeAt(tree, path);
    if ('error' in node) return node.error === 'NO_NODE' ? undefined : { path, denied: true as const };
    return { path, ...node };
  }

  const all: InstantComparison['differences'] = [];
  const counts = { removed: 0, added: 0, changed: 0, acl: 0 };
  let hidden = 0;
  for (const path of paths) {
    const mayList = hasRole(rights, 'admin', path) || visible.mayList({ path, zxid: firstZxid }, root);
    const difference = mayList ? differenceOf({ path, a: read(before, path), b: read(after, path) }) : undefined;
    if (!mayList || difference?.type === 'denied') hidden++;
    else if (difference) {
      const kinds = kindsOf(difference);
      for (const kind of kinds) counts[kind]++;
      all.push({ path, kinds });
    }
  }
  const differences = firstSorted(all, HISTORY_VIEW_LIMITS.differences, (a, b) => comparePaths(a.path, b.path));
  return { from: before.position, to: after.position, differences, total: all.length, counts, hidden };
}

function kindsOf(difference: Exclude<NodeDifference, { type: 'denied' }>): DifferenceKind[] {
  if (difference.type !== 'changed') return [difference.type];
  return [...new Set(difference.changes.map((change) => (change === 'acl' ? 'acl' : 'changed')))];
}

/** Undefined if the index lacks some of the changes, as across a gap. */
function writtenBetween(history: IndexedHistory, root: string, earlier: PastTree, later: PastTree) {
  const [from, to] = [earlier, later].map(({ position }) => locateZxid(history.segments, BigInt(position.zxid)));
  if (!from || from.segment !== to?.segment) return undefined;
  const { segment } = from;
  const rows = matchingChanges(segment, history.chroot, {
    path: root,
    recursive: true,
    since: { zxid: earlier.position.zxid },
    until: { zxid: later.position.zxid },
  });
  return pathsOfRows(segment, history.chroot, rows, segment.changeCountOf(from.count), segment.changeCountOf(to.count));
}

/** Each once, and without those that came and went in between, as a lock's nodes do. */
function* pathsOfRows(segment: Segment, chroot: string, rows: Iterable<number>, start: number, end: number) {
  const isSeen = new Uint8Array(segment.nodes.length);
  for (const row of rows) {
    const node = segment.changes.get(row, CHANGE.node);
    if (row < start || isSeen[node]) continue;
    isSeen[node] = 1;
    if (segment.isPresent(node, start) || segment.isPresent(node, end))
      yield segment.pathOf(node).slice(chroot.length) || '/';
  }
}

function* allPaths(root: string, trees: PastTree[], rights: UserRights): Generator<string> {
  const pending = [root];
  for (const path of pending) {
    if (!maySee(rights, path) && !isAncestorOfGrant(rights, path)) continue;
    yield path;
    for (const name of new Set(trees.flatMap((tree) => tree.childrenOf(path)))) pending.push(joinPath(path, name));
  }
}
