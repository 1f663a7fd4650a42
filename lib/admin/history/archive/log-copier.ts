/** Finds where a server's logs meet the end of the archive, checks that they continue it, and copies the rest. */
import { ZoodeckError } from '../../../model/errors';
import { hexOf } from '../../../model/znode';
import { epochOf } from '../../zxid';
import type { DataFile, DataFiles } from '../files/data-files';
import { canFollow } from '../index/segment-list';
import type { ArchiveFolder } from './archive-folder';
import type { ArchivedLog } from './archived-log';
import type { ArchivedSnapshots } from './archived-snapshots';
import { isSameTransaction, type LogRecord, type OnNote, readRecords } from './log-records';
import { compareOrigins } from './same-ensemble';

interface LogCopierParts {
  source: readonly string[];
  folder: ArchiveFolder;
  log: ArchivedLog;
  snapshots: ArchivedSnapshots;
  onNote: OnNote;
}

interface Junction {
  /** The server's last transaction that is no later than the archive's last. */
  before?: LogRecord | undefined;
  /** Its first that is later. */
  after?: LogRecord | undefined;
  /** Whether a log between the two could not be read to its end. */
  isDamaged: boolean;
}

export class LogCopier {
  readonly #parts: LogCopierParts;
  /** The record that was read last, so that a pass need not read a log from its start. */
  #cursor: LogRecord | undefined;
  /** The files for which comparing the trees, which is slow, has already shown that they continue the archive. */
  #acceptedFiles: string | undefined;

  constructor(parts: LogCopierParts) {
    this.#parts = parts;
  }

  async copy(files: DataFiles): Promise<void> {
    const { source, folder, log, onNote } = this.#parts;
    const newestSnapshot = files.snapshots.at(-1);
    if (files.logs.length === 0 && newestSnapshot) {
      onNote({ code: 'HISTORY_LOGS_MISSING', details: { path: newestSnapshot.path } });
    }
    if (!newestSnapshot) onNote({ code: 'ARCHIVE_NO_SNAPSHOT', details: { source: source.join(', ') } });
    const junction: Junction = { isDamaged: false };
    const records = this.#readFromJunction(files.logs, (note) => {
      junction.isDamaged = true;
      onNote(note);
    });
    try {
      for (let next = records.next(); !next.done; next = records.next()) {
        if (!log.last || next.value.zxid > log.last.zxid) {
          junction.after = next.value;
          break;
        }
        junction.before = next.value;
      }
      this.#assertContinues(files, junction);
      await this.#followCut(files, junction);
      const { before, after } = junction;
      if (after) await this.#append(after, records);
      if (after || before?.zxid === log.last?.zxid) await folder.setSource(source);
    } finally {
      records.return(undefined);
    }
  }

  *#readFromJunction(logs: readonly DataFile[], onDamage: OnNote): Generator<LogRecord> {
    const end = this.#parts.log.last?.zxid ?? -1n;
    // A cut can leave a log empty, or shorter than it was when it was last read.
    const start = logs.findLast((file) => file.zxid <= end && firstRecordOf(file));
    const cursor = this.#cursor;
    const canResume =
      start &&
      cursor?.path === start.path &&
      cursor.zxid <= end &&
      firstRecordOf(start, cursor.offset)?.zxid === cursor.zxid;
    for (const file of logs.slice(start ? logs.indexOf(start) : 0)) {
      for (const record of readRecords(file, onDamage, file === start && canResume ? cursor.offset : undefined)) {
        this.#cursor = record;
        yield record;
      }
    }
  }

  #assertContinues(files: DataFiles, { before, after }: Junction): void {
    const { source, folder, log, snapshots } = this.#parts;
    const refusal = (details = {}) =>
      new ZoodeckError('ARCHIVE_OTHER_ENSEMBLE', { source: source.join(', '), path: folder.path, ...details });

    const archived = before && log.recordAt(before.zxid);
    if (archived) {
      if (isSameTransaction(archived, before)) return;
      throw refusal({ variant: 'differs', zxid: hexOf(before.zxid) });
    }
    const end = log.last?.zxid ?? snapshots.files.at(-1)?.zxid;
    if (!end) return;
    // A purge leaves a log that starts at the oldest snapshot. Without one, the server was restored from that snapshot.
    const oldest = files.snapshots[0];
    if (log.last && !before && after && oldest && oldest.zxid < end) {
      throw refusal({ variant: 'restored', zxid: hexOf(oldest.zxid) });
    }

    const names = [...files.snapshots, ...files.logs].map(({ path }) => path).join('\n');
    if (names === this.#acceptedFiles) return;
    const origin = compareOrigins(folder.path, source);
    if (origin === 'different' || (origin === 'unknown' && !folder.hasSource(source))) throw refusal();
    this.#acceptedFiles = names;
  }

  /** A member that rejoins its ensemble cuts from its log whatever the new leader does not have. */
  async #followCut(files: DataFiles, { before, after, isDamaged }: Junction): Promise<void> {
    const { source, folder, log, snapshots, onNote } = this.#parts;
    const { last } = log;
    if (!before || !last || before.zxid === last.zxid) return;

    const hasNewLeader = [after, files.snapshots.at(-1)].some((one) => one && epochOf(one.zxid) > epochOf(last.zxid));
    // Only committed transactions get into a snapshot.
    const isCommitted = [...files.snapshots, ...snapshots.files].some(
      ({ zxid }) => zxid > before.zxid && epochOf(zxid) <= epochOf(last.zxid),
    );
    if (hasNewLeader && !isCommitted && !isDamaged && folder.hasSource(source)) {
      const path = await log.setAsideAfter(before.zxid);
      onNote({ code: 'ARCHIVE_LOG_CUT', details: { after: hexOf(before.zxid), path } });
    } else if (!after && !hasNewLeader) {
      onNote({ code: 'ARCHIVE_SERVER_BEHIND', details: { archived: hexOf(last.zxid) } });
    }
  }

  async #append(first: LogRecord, rest: Iterator<LogRecord>): Promise<void> {
    const { log, onNote } = this.#parts;
    function* inOrder(): Generator<LogRecord> {
      let previous = log.last?.zxid;
      for (let record: LogRecord | undefined = first; record; record = rest.next().value) {
        // Logs may overlap.
        if (previous !== undefined && record.zxid <= previous) continue;
        if (previous !== undefined && !canFollow(previous, record.zxid)) {
          onNote({ code: 'ARCHIVE_GAP', details: { after: hexOf(previous), before: hexOf(record.zxid) } });
        }
        previous = record.zxid;
        yield record;
      }
    }
    await log.append(inOrder());
  }
}

function firstRecordOf(file: DataFile, offset?: number): LogRecord | undefined {
  const [record] = readRecords(file, () => {}, offset);
  return record;
}
