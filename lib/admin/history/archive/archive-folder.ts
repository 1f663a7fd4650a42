/** The files of an archive: gzipped snapshots and logs, in ZooKeeper's own formats. */
import { readdir, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { isSameList } from '../../../model/arrays';
import { hasCode, ZoodeckError } from '../../../model/errors';
import { takeProcessLock } from '../../process-lock';
import { formatManifest, MANIFEST_NAME, readManifest } from '../files/archive-manifest';
import { type DataFile, type DataFiles, listDataFiles } from '../files/data-files';
import {
  createPrivateFolder,
  isTemporaryName,
  realPathOf,
  removeDurably,
  renameDurably,
  writeDurably,
} from '../output-files';

const LOCK_NAME = '.in-use';
/** It runs beside a server. The default level takes twice the time, for files that are 2% smaller. */
const GZIP_LEVEL = 5;

/** The only way to change an archive. It holds the archive's lock until it is closed. */
export class ArchiveFolder {
  #source: readonly string[] = [];
  #release: (() => Promise<void>) | undefined;

  private constructor(readonly path: string) {}

  /** `source` names the server's folders, in case the archive is new. */
  static async open(path: string, source: readonly string[]): Promise<ArchiveFolder> {
    await createPrivateFolder(path);
    const found = await readdir(path);
    const isForeign = (name: string) => name !== LOCK_NAME && name !== 'lost+found' && !isTemporaryName(name);
    if (found.includes(MANIFEST_NAME)) readManifest(path);
    else if (found.some(isForeign)) throw new ZoodeckError('ARCHIVE_BAD_FOLDER', { path });

    const folder = new ArchiveFolder(path);
    const onLost = () => {
      folder.#release = undefined;
    };
    folder.#release = await takeProcessLock(join(path, LOCK_NAME), onLost).catch((error) => {
      throw error.code === 'ELOCKED' ? new ZoodeckError('ARCHIVE_IN_USE', { path }) : error;
    });
    const names = await readdir(path);
    for (const name of names.filter(isTemporaryName)) await rm(join(path, name));
    if (names.includes(MANIFEST_NAME)) folder.#source = readManifest(path).source;
    else await folder.setSource(source);
    return folder;
  }

  list(): Pick<DataFiles, 'logs' | 'snapshots'> {
    try {
      return listDataFiles([this.path]);
    } catch (error) {
      if (hasCode(error, 'HISTORY_NO_FILES')) return { logs: [], snapshots: [] };
      throw error;
    }
  }

  /** Whether the newest transactions came from these folders. */
  hasSource(folders: readonly string[]): boolean {
    return folders.some((path) => this.#source.includes(realPathOf(path)));
  }

  async setSource(folders: readonly string[]): Promise<void> {
    const source = folders.map(realPathOf);
    if (isSameList(source, this.#source)) return;
    await this.#change(() => writeDurably(join(this.path, MANIFEST_NAME), formatManifest({ source })));
    this.#source = source;
  }

  /** Compresses `content`, and replaces any file of that name. */
  async write(prefix: string, zxid: bigint, content: Uint8Array, modifiedAt = Date.now()): Promise<DataFile> {
    const path = join(this.path, `${prefix}.${zxid.toString(16)}.gz`);
    const compressed = await promisify(gzip)(content, { level: GZIP_LEVEL });
    await this.#change(async () => {
      if (dirname(prefix) !== '.') await createPrivateFolder(dirname(path));
      await writeDurably(path, compressed, new Date(modifiedAt));
    });
    return { path, zxid, compression: 'gz', size: compressed.length, modifiedAt };
  }

  /** Moves a file into a folder inside the archive, and returns its new path. */
  async move({ path }: DataFile, subfolder: string): Promise<string> {
    const target = join(this.path, subfolder, basename(path));
    await this.#change(async () => {
      await createPrivateFolder(dirname(target));
      await renameDurably(path, target);
    });
    return target;
  }

  remove({ path }: DataFile): Promise<void> {
    return this.#change(() => removeDurably(path));
  }

  async close(): Promise<void> {
    await this.#release?.();
    this.#release = undefined;
  }

  async #change(work: () => Promise<void>): Promise<void> {
    const { path } = this;
    if (!this.#release) throw new ZoodeckError('ARCHIVE_IN_USE', { path, variant: 'lost' });
    await work().catch((cause: NodeJS.ErrnoException) => {
      const reason = cause.code === 'ENOSPC' ? 'the disk is full' : String(cause.code);
      throw cause.syscall ? new ZoodeckError('ARCHIVE_NOT_WRITABLE', { path, reason }, { cause }) : cause;
    });
  }
}
