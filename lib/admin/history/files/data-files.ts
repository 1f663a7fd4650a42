import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type ErrorInfo, ZoodeckError } from '../../../model/errors';
import { MANIFEST_NAME, readManifest } from './archive-manifest';

export interface DataFile {
  path: string;
  /** From its name. For a log, its first transaction. For a snapshot, the last one before its writing began. */
  zxid: bigint;
  compression: 'gz' | 'snappy' | undefined;
  size: number;
  modifiedAt: number;
}

/** Each list is in the order of the zxids. */
export interface DataFiles {
  snapshots: DataFile[];
  logs: DataFile[];
  notes: ErrorInfo[];
}

const DATA_FILE_NAME = /^(snapshot|log)\.([\da-f]{1,16})(?:\.(gz|snappy))?$/;
const SIMILAR_NAME = /^(snapshot|log)\.(?!.*\.tmp$)/;

/** Each folder is a `dataDir`, a `dataLogDir`, the `version-2` folder of either, or an archive. */
export function listDataFiles(folders: readonly string[]): DataFiles {
  const files: DataFiles = { snapshots: [], logs: [], notes: [] };
  for (const folder of withVersionFolders(folders)) {
    for (const name of onFile(folder, () => readdirSync(folder))) {
      const path = join(folder, name);
      // It refuses a newer format.
      if (name === MANIFEST_NAME) onFile(path, () => readManifest(folder));
      const [, kind, hex, compression] = DATA_FILE_NAME.exec(name) ?? [];
      if (!kind) {
        if (SIMILAR_NAME.test(name))
          files.notes.push({ code: 'HISTORY_FOREIGN_FILE', details: { path, variant: 'name' } });
        continue;
      }
      const stats = onFile(path, () => statSync(path, { throwIfNoEntry: false }));
      if (!stats?.isFile()) continue;
      files[kind === 'log' ? 'logs' : 'snapshots'].push({
        path,
        zxid: BigInt(`0x${hex}`),
        compression: compression as DataFile['compression'],
        size: stats.size,
        modifiedAt: stats.mtimeMs,
      });
    }
  }
  if (files.snapshots.length + files.logs.length === 0) {
    throw new ZoodeckError('HISTORY_NO_FILES', { path: folders.join(', ') });
  }
  for (const list of [files.snapshots, files.logs]) list.sort((a, b) => Number(a.zxid - b.zxid));
  return files;
}

/** The logs that can hold a transaction later than `zxid`. In each folder, the newest that is not named later may. */
export function logsAfter(logs: readonly DataFile[], zxid: bigint): DataFile[] {
  const spanning = new Set(newestOfEachFolder(logs.filter((log) => log.zxid <= zxid + 1n)));
  return logs.filter((log) => log.zxid > zxid + 1n || spanning.has(log));
}

export function newestOfEachFolder(files: readonly DataFile[]): DataFile[] {
  return [...new Map(files.map((file) => [join(file.path, '..'), file])).values()];
}

/** Runs a call to the file system, and names the file if it fails. */
export function onFile<Result>(path: string, call: () => Result): Result {
  try {
    return call();
  } catch (cause) {
    const { code, syscall } = cause as NodeJS.ErrnoException;
    if (!code || !syscall) throw cause;
    throw new ZoodeckError('HISTORY_UNREADABLE', { path, reason: REASONS[code] ?? code, errno: code }, { cause });
  }
}

const REASONS: Record<string, string> = {
  ENOENT: 'it does not exist',
  EACCES: 'permission denied',
  ENOTDIR: 'it is not a folder',
};

/** A folder that is named twice, in any way, counts once. */
function withVersionFolders(folders: readonly string[]): string[] {
  const all = folders.flatMap((folder) =>
    onFile(folder, () => readdirSync(folder)).includes('version-2') ? [folder, join(folder, 'version-2')] : [folder],
  );
  return [...new Map(all.map((folder) => [onFile(folder, () => realpathSync(folder)), folder])).values()];
}
