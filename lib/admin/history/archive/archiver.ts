/**
 * Copies a server's history into an archive. It keeps nothing outside the archive's own files, so after a kill it carries
 * on from the last transaction that it finds there.
 */
import { hasCode } from '../../../model/errors';
import { type HexId, hexOf } from '../../../model/znode';
import { listDataFiles } from '../files/data-files';
import { isPurged, PURGE_RETRIES } from '../index/file-index';
import { assertOutputFolder } from '../output-files';
import { ArchiveFolder } from './archive-folder';
import { ArchivedLog } from './archived-log';
import { ArchivedSnapshots } from './archived-snapshots';
import { LogCopier } from './log-copier';
import type { OnNote } from './log-records';

export interface ArchiverOptions {
  /** The server's folders. */
  source: readonly string[];
  archive: string;
  /** How far back the tree must stay restorable. Without it, nothing is removed. */
  keepMs?: number | undefined;
  /** It may be given the same note in every pass. */
  onNote: OnNote;
}

export interface ArchivePass {
  transactions: number;
  snapshots: number;
  /** The newest transaction that the archive now has. */
  zxid: HexId | undefined;
}

export interface Archiver {
  /** Copies whatever is new. After a failure, such as a full disk, another pass carries on. */
  runPass(): Promise<ArchivePass>;
  close(): Promise<void>;
}

export async function openArchiver({ source, archive, keepMs, onNote }: ArchiverOptions): Promise<Archiver> {
  assertOutputFolder(source, archive);
  // A mistyped folder must not leave an empty archive behind.
  listDataFiles(source);
  const folder = await ArchiveFolder.open(archive, source);
  const archived = folder.list();
  const log = await ArchivedLog.open(folder, archived.logs, onNote);
  const snapshots = new ArchivedSnapshots(folder, archived.snapshots, log, { keepMs, onNote });
  const copier = new LogCopier({ source, folder, log, snapshots, onNote });

  async function copyNew(attemptsLeft = PURGE_RETRIES): Promise<void> {
    const files = listDataFiles(source);
    try {
      await copier.copy(files);
      await snapshots.copyUseful(files.snapshots);
    } catch (error) {
      if (attemptsLeft === 0 || !isPurged(error)) throw error;
      await copyNew(attemptsLeft - 1);
    }
  }

  return {
    async runPass() {
      const before = { transactions: log.appendedCount, snapshots: snapshots.files.length };
      await copyNew().catch(async (error) => {
        // It may make room for the next pass. Nothing is removed for files that were refused.
        if (hasCode(error, 'ARCHIVE_NOT_WRITABLE')) await snapshots.applyRetention();
        throw error;
      });
      const pass = {
        transactions: log.appendedCount - before.transactions,
        snapshots: snapshots.files.length - before.snapshots,
        zxid: log.last && hexOf(log.last.zxid),
      };
      await snapshots.applyRetention();
      return pass;
    },
    close: () => folder.close(),
  };
}
