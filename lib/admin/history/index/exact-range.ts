/** Which of a segment's instants are certain to have existed. docs/reference/data-files.md gives the reasons. */

import { epochOf, zxidFrom } from '../../zxid';
import type { DataFile } from '../files/data-files';
import type { Snapshot } from '../files/snapshot-file';
import { checkDigest } from './digest';
import { NONE } from './int-table';
import type { Segment } from './segment';

/** The most by which a server's clock is taken to differ from its leader's. */
export const CLOCK_MARGIN_MS = 60_000;
/** A leader that has no quorum steps down well within this time, which is six times the usual `syncLimit`. */
export const COMMIT_WINDOW_MS = 60_000;

export interface WindowEvidence {
  snapshots: readonly DataFile[];
  /** No log goes further than the segment does. */
  isAtEndOfLogs: boolean;
  /** Only then can its digest be computed. */
  hasWholeTree: boolean;
}

/**
 * How many transactions it takes to catch up with all that the segment's snapshot holds, since writes went on while it was
 * written. It is infinite if the segment ends too early to tell.
 */
export function findEndOfFuzzyWindow(
  segment: Segment,
  { snapshots, isAtEndOfLogs, hasWholeTree }: WindowEvidence,
): number {
  const { snapshot, transactions } = segment;
  if (!snapshot) return Number.POSITIVE_INFINITY;
  const countThrough = (zxid: bigint | undefined) =>
    zxid !== undefined && zxid <= segment.lastZxid ? transactions.countUpTo(zxid) : Number.POSITIVE_INFINITY;
  const atLeast = countThrough(highestZxidIn(snapshot));
  if (snapshot.lastZxid !== undefined) return Math.max(atLeast, countThrough(snapshot.lastZxid));

  // A delete or a change of ACL can be in a snapshot without leaving its zxid there, so more evidence is needed.
  const nextSnapshot = snapshots.find(({ zxid }) => zxid > snapshot.zxid);
  const atMost = Math.min(
    countThrough(nextSnapshot?.zxid),
    countBeforeFileEnded(segment, snapshot, atLeast),
    isAtEndOfLogs ? transactions.length : Number.POSITIVE_INFINITY,
  );
  const earliestDigest = Math.max(atLeast, 1);
  const canCheck = hasWholeTree && earliestDigest < atMost && earliestDigest <= transactions.length;
  return canCheck && checkDigest(segment, earliestDigest) === 'matches' ? earliestDigest : Math.max(atLeast, atMost);
}

/** The first of the segment's last transactions that nothing shows to have been committed. Its epoch must have ended. */
export function findFirstUnconfirmed(
  segment: Segment,
  snapshots: readonly DataFile[],
  later: Snapshot | undefined,
): number {
  const { transactions, lastZxid } = segment;
  const epoch = epochOf(lastZxid);
  // A standalone server stays in epoch 0, and commits whatever it logs.
  if (epoch === 0) return transactions.length;
  const stamped = zxidFrom(epoch, later?.highestCounters.get(epoch) ?? 0);
  const named = snapshots.findLast(({ zxid }) => epochOf(zxid) === epoch)?.zxid ?? 0n;
  const confirmed = transactions.countUpTo(latestOf(stamped, named));
  let first = transactions.length;
  const endTime = first > 0 ? transactions.timeOf(first - 1) : 0;
  while (first > confirmed && transactions.timeOf(first - 1) >= endTime - COMMIT_WINDOW_MS) first--;
  return first;
}

function latestOf(...zxids: bigint[]): bigint {
  return zxids.sort((a, b) => Number(b - a))[0] ?? 0n;
}

function highestZxidIn({ highestCounters, zxid }: Snapshot): bigint {
  const stamps = [...highestCounters].map(([epoch, counter]) => zxidFrom(epoch, counter));
  return latestOf(zxid, ...stamps);
}

/** A copy of the file may have a later time, which is safe. A time before its own contents is ignored. */
function countBeforeFileEnded({ transactions, startTime }: Segment, { file }: Snapshot, atLeast: number): number {
  if (!file || atLeast > transactions.length) return Number.POSITIVE_INFINITY;
  const endedBy = file.modifiedAt + CLOCK_MARGIN_MS;
  const contentTime = atLeast > 0 ? transactions.timeOf(atLeast - 1) : startTime;
  const firstLater = transactions.firstLaterThan(endedBy);
  return firstLater === NONE || contentTime === undefined || contentTime > endedBy
    ? Number.POSITIVE_INFINITY
    : firstLater;
}
