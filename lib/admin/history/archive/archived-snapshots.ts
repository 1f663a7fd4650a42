/** The archive's snapshots: which of the server's are worth a copy, and which may go. */
import type { DataFile } from '../files/data-files';
import { isBeingWritten, readSnapshot, type Snapshot } from '../files/snapshot-file';
import { CLOCK_MARGIN_MS } from '../index/exact-range';
import type { ArchiveFolder } from './archive-folder';
import type { ArchivedLog } from './archived-log';
import type { OnNote } from './log-records';

/** The log must outgrow the last snapshot by this factor, so that snapshots take about a third of the space. */
const LOG_PER_SNAPSHOT = 2;
/** Replaying less than this takes no time worth saving. */
const MIN_LOG_BYTES = 4 * 2 ** 20;
/** However quiet the ensemble is, a damaged segment should cost no more than about this. */
const MAX_INTERVAL_MS = 7 * 86_400_000;
/** History goes a snapshot at a time, so the archive holds up to a quarter more than it is asked to. */
const SNAPSHOTS_PER_RETENTION = 4;

interface SnapshotOptions {
  keepMs: number | undefined;
  onNote: OnNote;
}

export class ArchivedSnapshots {
  readonly #folder: ArchiveFolder;
  readonly #log: ArchivedLog;
  readonly #keepMs: number;
  readonly #onNote: OnNote;
  readonly #files: DataFile[];
  /** The files that were looked at and passed over. One that has changed since is looked at again. */
  #passedOver = new Set<string>();
  /** What retention has learnt by reading a file. It is undefined for a damaged one. */
  readonly #checked = new WeakMap<DataFile, Pick<Snapshot, 'lastZxid'> | undefined>();

  constructor(
    folder: ArchiveFolder,
    files: readonly DataFile[],
    log: ArchivedLog,
    { keepMs = Infinity, onNote }: SnapshotOptions,
  ) {
    this.#onNote = onNote;
    this.#folder = folder;
    this.#files = [...files];
    this.#log = log;
    this.#keepMs = keepMs;
  }

  get files(): readonly DataFile[] {
    return this.#files;
  }

  #isNew({ zxid }: DataFile): boolean {
    return zxid > (this.#files.at(-1)?.zxid ?? -1n);
  }

  /** Call it once the log is up to date. */
  async copyUseful(snapshots: readonly DataFile[]): Promise<void> {
    const keyOf = ({ path, size, modifiedAt }: DataFile) => `${path} ${size} ${modifiedAt}`;
    this.#passedOver = new Set(snapshots.map(keyOf).filter((key) => this.#passedOver.has(key)));
    for (const snapshot of snapshots) {
      if (!this.#isNew(snapshot) || this.#passedOver.has(keyOf(snapshot))) continue;
      const content = this.#isUseful(snapshot) ? this.#read(snapshot)?.bytes : undefined;
      // The reader takes the mtime for the end of the time in which a snapshot without a digest was written.
      if (content) this.#files.push(await this.#folder.write('snapshot', snapshot.zxid, content, snapshot.modifiedAt));
      else this.#passedOver.add(keyOf(snapshot));
    }
  }

  /** Removes what no instant of the time to keep needs. Snapshots go before their logs, so a kill breaks none. */
  async applyRetention(): Promise<void> {
    const cutoff = Date.now() - this.#keepMs;
    const oldest = this.#files.findLast(
      (file, index) => (index > 0 || this.#log.hasSegmentBefore(file.zxid)) && this.#sufficesFrom(cutoff, file),
    );
    if (!oldest) return;
    for (let first = this.#files[0]; first && first !== oldest; first = this.#files[0]) {
      await this.#folder.remove(first);
      this.#files.shift();
    }
    // The snapshot's own transaction stays, since it gives the snapshot's time, and shows that no gap precedes it.
    await this.#log.removeBefore(oldest.zxid);
  }

  #isUseful({ zxid, modifiedAt }: DataFile): boolean {
    const last = this.#files.at(-1);
    return (
      !last ||
      modifiedAt - last.modifiedAt >= Math.min(MAX_INTERVAL_MS, this.#keepMs / SNAPSHOTS_PER_RETENTION) ||
      this.#log.sizeBetween(last.zxid, zxid) >= Math.max(MIN_LOG_BYTES, last.size * LOG_PER_SNAPSHOT) ||
      // Only a snapshot can cross a gap, or show what a change of leader left committed.
      !this.#log.isUnbroken(last.zxid, zxid)
    );
  }

  /** Whether the file and the log after it give the tree at every instant from `time` on, without an older snapshot. */
  #sufficesFrom(time: number, file: DataFile): boolean {
    if (file.modifiedAt > time) return false;
    if (!this.#checked.has(file)) {
      const snapshot = this.#read(file);
      this.#checked.set(file, snapshot && { lastZxid: snapshot.lastZxid });
    }
    const checked = this.#checked.get(file);
    if (!checked) return false;
    // Writes went on while it was written, and it gives no tree from before they ended.
    if (checked.lastZxid === undefined) return file.modifiedAt + CLOCK_MARGIN_MS <= time;
    return this.#log.isUnbroken(file.zxid, checked.lastZxid);
  }

  /** Undefined if it is damaged or still being written. */
  #read(file: DataFile): Snapshot | undefined {
    const read = readSnapshot(file);
    if ('bytes' in read) return read;
    if (!isBeingWritten(read)) this.#onNote(read);
    return undefined;
  }
}
