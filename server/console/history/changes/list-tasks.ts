/** The worker's half of the lists and the chart. */
import { describeChange, withChroot } from '@/lib/admin/history/changes';
import { NONE } from '@/lib/admin/history/index/int-table';
import { CHANGE, NODE } from '@/lib/admin/history/index/segment';
import type { ChangeFilter } from '@/lib/admin/history/types';
import type { UserRights } from '@/lib/model/access';
import { CHANGE_TYPES, type Change, type Instant } from '@/lib/model/history';
import {
  type ChangeCounts,
  type ChangePage,
  type DeletedChildren,
  HISTORY_VIEW_LIMITS,
} from '@/lib/model/history-views';
import { VisibleHistory } from '../visible-history';
import type { IndexedHistory } from '../worker/indexed-history';
import { visibleRows } from './visible-rows';

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
const STEP_SECONDS = [
  ...[1, 2, 5, 10, 15, 30].flatMap((count) => [count, count * MINUTE]),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
].sort((a, b) => a - b);

export function pageOfChanges(history: IndexedHistory, filter: ChangeFilter, rights: UserRights): ChangePage<Change> {
  const entries: Change[] = [];
  for (const segment of history.segments.toReversed()) {
    for (const row of visibleRows(history, segment, rights, { ...filter, newestFirst: true })) {
      if (entries.length === HISTORY_VIEW_LIMITS.page) return { entries, hasOlder: true };
      entries.push(describeChange(segment, history.chroot, row));
    }
  }
  return { entries, hasOlder: false };
}

/** The bars span the part of the filter's period that the files cover. */
export function countChanges(history: IndexedHistory, filter: ChangeFilter, rights: UserRights): ChangeCounts {
  const spans = history.coverage().changes;
  const first = Math.max(spans[0]?.from.time ?? Number.NaN, timeOf(history, filter.since) ?? 0);
  const last = Math.min(spans.at(-1)?.to.time ?? Number.NaN, timeOf(history, filter.until) ?? Number.POSITIVE_INFINITY);
  // A clock that went backwards can put the last before the first.
  const seconds = (Math.max(0, last - first) || 0) / 1000 / (HISTORY_VIEW_LIMITS.bars - 1);
  const step = 1000 * (STEP_SECONDS.find((length) => length > seconds) ?? Math.ceil(seconds / DAY) * DAY);
  const start = Math.floor(first / step) * step || 0;
  const bars = Math.max(0, Math.floor((last - start) / step) || 0) + 1;

  const columns = CHANGE_TYPES.map(() => new Float64Array(bars));
  for (const segment of history.segments) {
    const { changes, transactions } = segment;
    for (const row of visibleRows(history, segment, rights, filter)) {
      const bar = Math.floor((transactions.timeOf(changes.get(row, CHANGE.transaction)) - start) / step);
      const column = columns[segment.typeOf(row)] as Float64Array;
      (column[Math.max(0, Math.min(bar, bars - 1))] as number)++;
    }
  }
  const series = CHANGE_TYPES.map((type, index) => ({ type, counts: [...(columns[index] ?? [])] }));
  return { start, step, bars, series: series.filter(({ counts }) => counts.some((count) => count > 0)) };
}

function timeOf({ segments }: IndexedHistory, instant: Instant | undefined): number | undefined {
  if (!instant || 'time' in instant) return instant?.time;
  const zxid = BigInt(instant.zxid);
  const segment = segments.findLast(({ transactions }) => transactions.length > 0 && transactions.zxidOf(0) <= zxid);
  return segment ? segment.transactions.timeOf(segment.transactions.countUpTo(zxid) - 1) : 0;
}

export function deletedChildren(
  history: IndexedHistory,
  parent: string,
  instant: Instant | undefined,
  rights: UserRights,
): DeletedChildren {
  const limit = HISTORY_VIEW_LIMITS.deletedChildren;
  const deletes = new VisibleHistory(history, rights).deletedChildrenOf(parent, instant, limit + 1);
  const hadChildren = (path: string) =>
    history.segments.some((segment) => {
      const node = segment.findNode(withChroot(history.chroot, path));
      return node !== NONE && segment.nodes.get(node, NODE.firstChild) !== NONE;
    });
  return {
    rows: deletes
      .slice(0, limit)
      .flatMap(({ path, time }) => (path ? { path, deletedAt: time, hadChildren: hadChildren(path) } : [])),
    hasMore: deletes.length > limit,
  };
}
