/** Checks every snapshot and log, and says which instants they can restore. */
import type { ErrorInfo } from '../../model/errors';
import type { LogSpan } from '../../model/history';
import { hexOf } from '../../model/znode';
import { type DataFile, type DataFiles, newestOfEachFolder } from './files/data-files';
import { LogFile } from './files/log-file';
import { LogReader } from './files/log-reader';
import { isBeingWritten, readSnapshot, type Snapshot } from './files/snapshot-file';
import { checkDigest, misfitNotes } from './index/digest';
import { FileIndex, withListedFiles } from './index/file-index';
import { pathScope } from './index/path-scope';
import { coverageOf } from './locate-instant';
import type { PastTree } from './types';

/** A badly damaged log could give a note for each of its records. */
const MAX_NOTES_PER_LOG = 5;

type DigestResult = ReturnType<PastTree['checkDigest']>;

export interface Verification {
  snapshots: number;
  logs: number;
  transactions: number;
  /** The spans in which the files give the tree. One whose digest `differs` gives a wrong tree at some instant. */
  trees: (LogSpan & { digest: DigestResult })[];
  changes: LogSpan[];
  errors: ErrorInfo[];
  /** What happens to the files of a healthy server too. */
  warnings: ErrorInfo[];
}

type WholeSnapshot = Pick<Snapshot, 'zxid' | 'lastZxid'>;

interface DigestCheck {
  zxid: bigint;
  result: DigestResult;
  misfits: ErrorInfo[];
}

export function verifyFiles(folders: readonly string[]): Verification {
  return withListedFiles(folders, (files) => {
    const snapshots = files.snapshots.map(checkSnapshot);
    const damage = [...files.notes, ...files.logs.flatMap(damageInLog), ...snapshots.filter((one) => 'code' in one)];
    // The spans need no nodes, and an archive may have more than fit in memory.
    const index = new FileIndex(folders, files, { scope: pathScope('/zookeeper', false) });
    const { trees, changes, notes } = coverageOf(index);
    index.close();
    const checks = [
      ...checkDigests(
        folders,
        files,
        snapshots.filter((one) => 'zxid' in one),
      ),
    ];

    const mismatches = checks.flatMap((check) => (check.result === 'differs' ? mismatchNote(check) : check.misfits));
    const all = [...new Map([...damage, ...notes, ...mismatches].map((note) => [JSON.stringify(note), note])).values()];
    if (trees.length === 0) all.push({ code: 'HISTORY_NOT_COVERED', details: { variant: 'nothing' } });
    return {
      snapshots: files.snapshots.length,
      logs: files.logs.length,
      transactions: index.transactionCount,
      trees: trees.map((span) => ({ ...span, digest: digestOf(span, checks) })),
      changes,
      errors: all.filter((note) => !isWarning(note, files)),
      warnings: all.filter((note) => isWarning(note, files)),
    };
  });
}

function damageInLog(file: DataFile): ErrorInfo[] {
  const notes: ErrorInfo[] = [];
  const reader = new LogReader(new LogFile(file), (note) => notes.push(note));
  try {
    while (notes.length < MAX_NOTES_PER_LOG && reader.next());
  } finally {
    reader.log.close();
  }
  return notes;
}

function checkSnapshot(file: DataFile): WholeSnapshot | ErrorInfo {
  const read = readSnapshot(file);
  return 'bytes' in read ? { zxid: read.zxid, lastZxid: read.lastZxid } : read;
}

/**
 * Replays from each snapshot to the next, as a restore would. A wrong node stays wrong until it is overwritten, so the
 * two ends of each stretch show it.
 */
function* checkDigests(
  folders: readonly string[],
  files: DataFiles,
  snapshots: readonly WholeSnapshot[],
): Generator<DigestCheck> {
  const starts = [...new Map(snapshots.map((snapshot) => [snapshot.zxid, snapshot])).values()];
  for (const [place, { zxid: startAfter, lastZxid }] of starts.entries()) {
    // One that does not say where it ends may be exact only from the next one on.
    const next = starts[place + (lastZxid === undefined ? 2 : 1)]?.zxid;
    const isEnough = next === undefined ? undefined : (reader: LogReader) => reader.zxid >= next;
    const index = new FileIndex(folders, files, { startAfter, isEnough });
    try {
      const segment = index.segments.find(({ snapshot }) => snapshot?.zxid === startAfter);
      const last = segment ? Math.min(segment.transactions.length, segment.unconfirmedFrom) : 0;
      const first = Math.max(segment?.exactFrom ?? 0, 1);
      if (!segment || first > last) continue;
      for (const count of new Set([first, last])) {
        yield {
          zxid: segment.transactions.zxidOf(count - 1),
          result: checkDigest(segment, count),
          misfits: misfitNotes(segment),
        };
      }
    } finally {
      index.close();
    }
  }
}

function mismatchNote({ zxid }: DigestCheck): ErrorInfo {
  return { code: 'HISTORY_DIGEST_DIFFERS', details: { zxid: hexOf(zxid) } };
}

function digestOf({ from, to }: LogSpan, checks: readonly DigestCheck[]): DigestResult {
  const results = checks
    .filter(({ zxid }) => zxid >= BigInt(from.zxid) && zxid <= BigInt(to.zxid))
    .map(({ result }) => result);
  return (['differs', 'matches'] as const).find((result) => results.includes(result)) ?? 'none';
}

function isWarning(note: ErrorInfo, { snapshots }: DataFiles): boolean {
  const { code, details } = note;
  if (code === 'HISTORY_GAP') return details.variant === 'leader';
  if (code === 'HISTORY_UNCONFIRMED' || code === 'HISTORY_LOGS_MISSING') return true;
  return isBeingWritten(note) && newestOfEachFolder(snapshots).some(({ path }) => path === details.path);
}
