/**
 * A recursive delete is many transactions, from the leaves up. Restoring from just before one of them would bring back
 * only what was left by then, so this finds the first.
 */
import { matchingChanges, withChroot } from '@/lib/admin/history/changes';
import { NONE } from '@/lib/admin/history/index/int-table';
import { CHANGE, FLAG, NODE, type Segment, TYPE } from '@/lib/admin/history/index/segment';
import type { History } from '@/lib/admin/history/types';
import type { Change } from '@/lib/model/history';
import type { DeleteBurst } from '@/lib/model/history-views';
import { parentOf, pathPrefixes } from '@/lib/model/paths';

/** A longer pause between two deletes ends a burst. A script that starts over from the top for each batch stays within it. */
const MAX_PAUSE_MS = 10_000;
const NOT_ASKED_FOR = FLAG.sessionClosed | FLAG.sessionExpired | FLAG.cleanup;

/** The burst that `change` is part of, with the highest root that `mayBeRoot` allows. A lone delete has none. */
export function findDeleteBurst(
  { segments, chroot }: History,
  { type, cause, path, zxid }: Change,
  mayBeRoot: (path: string) => boolean,
): DeleteBurst | undefined {
  if (type !== 'delete' || cause || path === null) return undefined;
  for (const segment of segments) {
    const [row] = matchingChanges(segment, chroot, { path, types: ['delete'], since: { zxid }, until: { zxid } });
    if (row !== undefined) return burstAround(segment, chroot, row, path, mayBeRoot);
  }
  return undefined;
}

function burstAround(
  segment: Segment,
  chroot: string,
  row: number,
  path: string,
  mayBeRoot: (path: string) => boolean,
): DeleteBurst | undefined {
  const { changes, transactions } = segment;
  const sessionOf = (change: number) => transactions.sessionOf(changes.get(change, CHANGE.transaction));
  const timeOf = (change: number) => transactions.timeOf(changes.get(change, CHANGE.transaction));
  const session = sessionOf(row);

  /** Follows the session's deletes within `root` from `row`, until a pause or another kind of write by it there. */
  function extend(root: number, step: 1 | -1) {
    let [end, count] = [row, 0];
    for (let next = row + step; next >= 0 && next < changes.length; next += step) {
      if (Math.abs(timeOf(next) - timeOf(end)) > MAX_PAUSE_MS) break;
      const node = changes.get(next, CHANGE.node);
      if (sessionOf(next) !== session || !isAtOrBelow(segment, node, root)) continue;
      if (segment.typeOf(next) !== TYPE.delete || segment.hasFlag(next, NOT_ASKED_FOR)) break;
      // An earlier delete of the root ended an earlier subtree of that name.
      if (node === root && step < 0) break;
      [end, count] = [next, count + 1];
      if (node === root) break;
    }
    return { end, count };
  }

  function burstWithin(root: string): DeleteBurst {
    const node = segment.findNode(withChroot(chroot, root));
    const [earlier, later] = [extend(node, -1), root === path ? { end: row, count: 0 } : extend(node, 1)];
    return {
      root,
      isRootDeleted: changes.get(later.end, CHANGE.node) === node,
      count: earlier.count + 1 + later.count,
      first: transactions.positionOf(changes.get(earlier.end, CHANGE.transaction)),
    };
  }

  // An ancestor that has not changed since cannot have been deleted, which saves following the deletes below it.
  const hasChangedSince = (root: string) =>
    segment.nodes.get(segment.findNode(withChroot(chroot, root)), NODE.lastChange) >= row;
  for (const root of pathPrefixes(path).filter(hasChangedSince).filter(mayBeRoot)) {
    const burst = burstWithin(root);
    if (burst.isRootDeleted && burst.count > 1) return burst;
  }
  const parent = parentOf(path);
  const amongSiblings = parent !== '/' && mayBeRoot(parent) ? burstWithin(parent) : undefined;
  return amongSiblings && amongSiblings.count > 1 ? amongSiblings : undefined;
}

function isAtOrBelow({ nodes }: Segment, node: number, root: number): boolean {
  let above = node;
  while (above !== root && above !== NONE) above = nodes.get(above, NODE.parent);
  return above === root;
}
