/** How an archive and a new data folder are written: privately, whole or not at all, and never among a server's files. */
import { existsSync, realpathSync, statSync } from 'node:fs';
import { mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { ZoodeckError } from '../../model/errors';
import { isWithin } from '../../model/paths';

export type FileContent = Uint8Array | Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** Neither ZooKeeper nor the reader takes such a name for a snapshot or a log. */
export function temporaryPathOf(path: string): string {
  return join(dirname(path), `.${basename(path)}.partial`);
}

export function isTemporaryName(name: string): boolean {
  return /^\..+\.partial$/.test(name);
}

/** After a kill, a power cut or a full disk, `path` is either as it was or complete. */
export async function writeDurably(path: string, content: FileContent, mtime?: Date): Promise<void> {
  const temporary = temporaryPathOf(path);
  const file = await open(temporary, 'w', 0o600);
  try {
    await writeFile(file, content);
    if (mtime) await file.utimes(mtime, mtime);
    await file.sync();
    await renameDurably(temporary, path);
  } finally {
    await file.close();
    await rm(temporary, { force: true });
  }
}

export async function renameDurably(from: string, to: string): Promise<void> {
  await rename(from, to);
  await syncFolder(dirname(to));
}

/** So that a power cut cannot undo this removal and keep a later one. */
export async function removeDurably(path: string): Promise<void> {
  await rm(path, { force: true });
  await syncFolder(dirname(path));
}

export async function createPrivateFolder(path: string): Promise<void> {
  if (await mkdir(path, { recursive: true, mode: 0o700 })) await syncFolder(dirname(path));
}

async function syncFolder(path: string): Promise<void> {
  const folder = await open(path, 'r');
  await folder.sync().finally(() => folder.close());
}

/** Refuses a path that is within one of the sources, or that is a file or lies below one. */
export function assertOutputFolder(sources: readonly string[], path: string): void {
  const source = sources.find((folder) => isWithin(realPathOf(path), realPathOf(folder)));
  if (source) {
    const variant = realPathOf(source) === realPathOf(path) ? 'same' : 'inside';
    throw new ZoodeckError('INSIDE_SERVER_FOLDER', { path, source, variant });
  }
  let existing = resolve(path);
  while (!existsSync(existing)) existing = dirname(existing);
  if (!statSync(existing).isDirectory()) throw new ZoodeckError('OUTPUT_NOT_A_FOLDER', { path: existing });
}

/** With its links resolved, as far as it exists. */
export function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPathOf(dirname(resolve(path))), basename(path));
}
