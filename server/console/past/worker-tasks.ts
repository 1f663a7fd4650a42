/** What the past screens ask of the history's worker. */

import type { ChangeFilter } from '@/lib/admin/history/types';
import type { UserRights } from '@/lib/model/access';
import { type ChangeType, type Instant, instantBefore } from '@/lib/model/history';
import type { HexId } from '@/lib/model/znode';
import { VisibleHistory } from '../history/visible-history';
import type { IndexedHistory } from '../history/worker/indexed-history';

export interface Scope {
  path: string;
  recursive: boolean;
}

/** For each directory, the latest time at which it can last have lost a child. */
export function lastChildDeletions(history: IndexedHistory, zxid: HexId, directories: readonly string[]) {
  const tree = history.trees.at({ zxid });
  const span = history.coverage().trees.findLast(({ from }) => BigInt(from.zxid) <= BigInt(zxid));
  const knownSince = (span?.from ?? tree.position).time;
  return new Map(directories.map((path) => [path, tree.deletedChildrenOf(path, 1)[0]?.time ?? knownSince]));
}

/**
 * The nearest instant at which something in `scopes` was different: just after its next change, or just before its
 * last. Without `from`, it starts from the end of the files.
 */
export function adjacentInstant(
  history: IndexedHistory,
  rights: UserRights,
  scopes: readonly Scope[],
  from: HexId | undefined,
  direction: 'previous' | 'next',
): Instant | undefined {
  const visible = new VisibleHistory(history, rights);
  const newestFirst = direction === 'previous';
  const start = from === undefined ? undefined : { zxid: from, index: Number.MAX_SAFE_INTEGER };
  let nearest: { zxid: HexId } | undefined;
  for (const scope of scopes) {
    // Each scope is searched only as far as the nearest change so far.
    const [change] = visible.changes({
      ...scope,
      newestFirst,
      after: start,
      [newestFirst ? 'since' : 'until']: nearest,
    });
    if (change) nearest = { zxid: change.zxid };
  }
  return nearest && newestFirst ? instantBefore(nearest.zxid) : nearest;
}

/** What is known of the change behind an entry of the activity log. */
export interface NoticedChange extends Scope {
  types: readonly ChangeType[] | undefined;
  /** It happened no earlier than this. */
  earliest: number;
  /** What happened up to this time has most likely an entry of its own. */
  accountedUntil: number;
  noticedAt: number;
}

/** One entry can stand for several changes, so this is before the first that it may stand for. */
export function instantBeforeNoticed(history: IndexedHistory, rights: UserRights, noticed: NoticedChange): Instant {
  const { earliest, accountedUntil, noticedAt, ...scope } = noticed;
  const visible = new VisibleHistory(history, rights);
  const firstOf = (filter: ChangeFilter) => visible.changes({ ...scope, until: { time: noticedAt }, ...filter }).next();
  const change =
    firstOf({ since: { time: Math.max(earliest, accountedUntil + 1) } }).value ??
    firstOf({ since: { time: earliest }, newestFirst: true }).value;
  if (change) return instantBefore(change.zxid);
  // Its cause lies elsewhere, as with a Dubbo rule, or the leader's clock is ahead of the dashboard's.
  return { time: Math.max(earliest, accountedUntil) };
}
