/** Finds an instant among the segments of an index, and says which instants they have. */
import { type ErrorInfo, ZoodeckError } from '../../model/errors';
import { formatSpans } from '../../model/errors/history';
import type { Coverage, Instant, LogPosition, LogSpan } from '../../model/history';
import { hexOf } from '../../model/znode';
import { epochOf } from '../zxid';
import { COMMIT_WINDOW_MS } from './index/exact-range';
import type { FileIndex } from './index/file-index';
import { NONE } from './index/int-table';
import type { Segment } from './index/segment';
import { canFollow } from './index/segment-list';
import { formatInstant } from './instant';

/** The tree after the first `count` transactions of a segment. */
export interface Location {
  segment: Segment;
  count: number;
}

/** The two transactions between which a time lies. Either is missing if the time is outside the logs. */
export interface Neighbours {
  before: bigint | undefined;
  after: bigint | undefined;
}

/** The newest by default. It is undefined unless the tree there is known. */
export function locate(segments: readonly Segment[], instant: Instant | undefined): Location | undefined {
  if (!instant) return locateBetween(segments, undefined);
  if ('zxid' in instant) return locateZxid(segments, BigInt(instant.zxid));
  const neighbours = neighboursOf(segments, instant.time);
  const location = locateBetween(segments, neighbours);
  return location && isPastTime(instant.time, location) ? location : undefined;
}

export function locateZxid(segments: readonly Segment[], zxid: bigint): Location | undefined {
  const segment = segments.findLast(({ snapshot, lastZxid }) => snapshot && snapshot.zxid <= zxid && zxid <= lastZxid);
  return segment && ifExact({ segment, count: segment.transactions.countUpTo(zxid) });
}

/** Without a later transaction it is the newest tree, and in a gap it is none. */
export function locateBetween(segments: readonly Segment[], neighbours: Neighbours | undefined): Location | undefined {
  if (neighbours?.after === undefined) {
    const segment = segments.at(-1);
    return segment && ifExact({ segment, count: segment.transactions.length });
  }
  const location = locateZxid(segments, neighbours.after - 1n);
  return location && BigInt(positionOf(location).zxid) === neighbours.before ? location : undefined;
}

/** A time after the last transaction gives the newest tree, since a server can be idle. A time yet to come gives none. */
export function isPastTime(time: number, location: Location): boolean {
  const { time: reached } = positionOf(location);
  const isNewest = location.count === location.segment.transactions.length;
  return time >= reached && (!isNewest || time <= Math.max(Date.now(), reached));
}

export function positionOf({ segment, count }: Location): LogPosition {
  const { transactions, snapshot, startTime } = segment;
  if (count > 0) return transactions.positionOf(count - 1);
  const time =
    startTime ?? (transactions.length > 0 ? transactions.timeOf(0) : Math.floor(snapshot?.file?.modifiedAt ?? 0));
  return { zxid: hexOf(snapshot?.zxid ?? 0n), time };
}

/** What to tell the reader of the tree at this instant. */
export function notesOnInstant(index: FileIndex, location: Location, instant: Instant | undefined): ErrorInfo[] {
  const { segment, count } = location;
  if (!index.isAtEndOfLogs || segment !== index.segments.at(-1)) return [];
  const { zxid, time } = positionOf(location);
  const { length } = segment.transactions;
  const notes: ErrorInfo[] = [];
  if (instant && 'time' in instant && count === length && instant.time > time) {
    notes.push({ code: 'HISTORY_ENDS_EARLIER', details: { zxid, time: new Date(time).toISOString() } });
  }
  const epoch = epochOf(BigInt(zxid));
  const isRecent = count > 0 && segment.transactions.timeOf(length - 1) - time < COMMIT_WINDOW_MS;
  if (isRecent && epoch > 0 && epoch === epochOf(segment.lastZxid)) {
    notes.push({ code: 'HISTORY_UNCONFIRMED', details: { variant: 'newest' } });
  }
  return notes;
}

export function coverageOf({ segments, notes }: FileIndex): Coverage {
  const trees = segments.flatMap((segment): LogSpan[] => {
    const [from, to] = [segment.exactFrom, lastExactCount(segment)];
    return from <= to ? [{ from: positionOf({ segment, count: from }), to: positionOf({ segment, count: to }) }] : [];
  });
  const changes: LogSpan[] = [];
  for (const { transactions } of segments.filter((segment) => segment.transactions.length > 0)) {
    const [from, to] = [transactions.positionOf(0), transactions.positionOf(transactions.length - 1)];
    const previous = changes.at(-1);
    if (previous && canFollow(BigInt(previous.to.zxid), BigInt(from.zxid))) previous.to = to;
    else changes.push({ from, to });
  }
  return { trees, changes, notes };
}

export function notCoveredError(instant: Instant | undefined, { trees }: Coverage): ZoodeckError {
  const variant = trees.length === 0 ? 'nothing' : instant ? 'instant' : 'newest';
  return new ZoodeckError('HISTORY_NOT_COVERED', {
    instant: instant ? formatInstant(instant) : '',
    spans: formatSpans(trees),
    variant,
  });
}

function neighboursOf(segments: readonly Segment[], time: number): Neighbours {
  let before: bigint | undefined;
  for (const { transactions, lastZxid } of segments) {
    const later = transactions.firstLaterThan(time);
    if (later !== NONE)
      return { before: later > 0 ? transactions.zxidOf(later - 1) : before, after: transactions.zxidOf(later) };
    before = lastZxid;
  }
  return { before, after: undefined };
}

function ifExact(location: Location): Location | undefined {
  return location.count >= location.segment.exactFrom && location.count <= lastExactCount(location.segment)
    ? location
    : undefined;
}

function lastExactCount({ transactions, unconfirmedFrom }: Segment): number {
  return Math.min(transactions.length, unconfirmedFrom);
}
