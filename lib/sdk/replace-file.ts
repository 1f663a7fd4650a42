import { randomUUID } from 'node:crypto';
import type { Stats } from 'node:fs';
import { chmod, chown, rename, rm, writeFile } from 'node:fs/promises';

/**
 * In one step, or not at all. Config holds passwords, so the file is for its owner alone unless it is to be `like` another.
 *
 * Not write-file-atomic: on a full disk it puts a truncated file in place, and its signal handlers would kill a service
 * that is shutting down in order.
 */
export async function replaceFile(file: string, text: string, like?: Stats): Promise<void> {
  const draft = `${file}.${randomUUID()}`;
  try {
    await writeFile(draft, text, { mode: 0o600, flush: true });
    if (like) {
      // Only root may give a file away, and some file systems have no modes.
      await chown(draft, like.uid, like.gid).catch(() => {});
      await chmod(draft, like.mode).catch(() => {});
    }
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}
