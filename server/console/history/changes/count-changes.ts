/** Counts changes for the chart. It runs in the worker, a slice at a time, so that no other task waits long behind it. */
import { describeChange, matchingChanges } from '@/lib/admin/history/changes';
import { CHANGE } from '@/lib/admin/history/index/segment';
import type { ChangeFilter, History } from '@/lib/admin/history/types';
import type { UserRights } from '@/lib/model/access';
import { CHANGE_TYPES, type ChangeId, type Instant } from '@/lib/model/history';
import { type ChangeCounts, HISTORY_VIEW_LIMITS } from '@/lib/model/history-views';
import { visibleRowTest } from './visible-rows';

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
const STEP_SECONDS = [
  ...[1, 2, 5, 10, 15, 30].flatMap((count) => [count, count * MINUTE]),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
].sort((a, b) => a - b);
/** A slice ends at the first check after its time is up. */
const SLICE = { ms: 30, rowsBetweenChecks: 2048 };

export interface CountProgress {
  counts: ChangeCounts;
  /** The last change that was looked at. */
  after: ChangeId | undefined;
  /** Whether it has reached the end of the files, as they are now. */
  isDone: boolean;
}

/** Goes on from `earlier`, which must be for the same filter. It starts again if the bars have moved or widened. */
export function countChanges(
  history: History,
  filter: ChangeFilter,
  rights: UserRights,
  earlier: CountProgress | undefined,
  sliceMs = SLICE.ms,
): CountProgress {
  const deadline = performance.now() + sliceMs;
  const { start, step, bars } = layOutBars(history, filter);
  const kept =
    earlier?.counts.start === start && earlier.counts.step === step && earlier.counts.bars <= bars
      ? earlier
      : undefined;
  const columns = CHANGE_TYPES.map((type) => {
    const column = new Float64Array(bars);
    column.set(kept?.counts.series.find((series) => series.type === type)?.counts ?? []);
    return column;
  });

  let after = kept?.after;
  let isDone = true;
  for (const segment of history.segments) {
    const { changes, transactions } = segment;
    const isVisible = visibleRowTest(history, segment, rights, filter.path);
    let [last, seen] = [0, 0];
    for (last of matchingChanges(segment, history.chroot, { ...filter, after })) {
      if (isVisible(last)) {
        const bar = Math.floor((transactions.timeOf(changes.get(last, CHANGE.transaction)) - start) / step);
        ((columns[segment.typeOf(last)] as Float64Array)[Math.max(0, Math.min(bar, bars - 1))] as number)++;
      }
      isDone = ++seen % SLICE.rowsBetweenChecks !== 0 || performance.now() < deadline;
      if (!isDone) break;
    }
    if (seen > 0) after = describeChange(segment, history.chroot, last);
    if (!isDone) break;
  }
  const series = CHANGE_TYPES.map((type, index) => ({ type, counts: [...(columns[index] ?? [])] }));
  return { counts: { start, step, bars, series: series.filter(({ counts }) => counts.some(Boolean)) }, after, isDone };
}

/** The bars span the part of the filter's period that the files cover. */
function layOutBars(history: History, { since, until }: ChangeFilter): Omit<ChangeCounts, 'series'> {
  const spans = history.coverage().changes;
  const first = Math.max(spans[0]?.from.time ?? Date.now(), timeOf(history, since) ?? 0);
  const end = Math.min(spans.at(-1)?.to.time ?? first, timeOf(history, until) ?? Number.POSITIVE_INFINITY);
  const last = Math.max(first, end);
  const seconds = (last - first) / 1000 / (HISTORY_VIEW_LIMITS.bars - 1);
  const step = 1000 * (STEP_SECONDS.find((length) => length > seconds) ?? Math.ceil(seconds / DAY) * DAY);
  const start = Math.floor(first / step) * step;
  return { start, step, bars: Math.floor((last - start) / step) + 1 };
}

function timeOf({ segments }: History, instant: Instant | undefined): number | undefined {
  if (!instant || 'time' in instant) return instant?.time;
  const zxid = BigInt(instant.zxid);
  const segment = segments.findLast(({ transactions }) => transactions.length > 0 && transactions.zxidOf(0) <= zxid);
  return segment ? segment.transactions.timeOf(segment.transactions.countUpTo(zxid) - 1) : 0;
}
