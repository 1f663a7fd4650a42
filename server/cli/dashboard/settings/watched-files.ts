import { statSync } from 'node:fs';
import { stat } from 'node:fs/promises';

/**
 * The files that one reading of the settings used, as they were then. They are polled by path, which also notices a
 * rename, a swapped symbolic link and a change on a network file system, where a watch would not.
 */
export class WatchedFiles {
  readonly #versions = new Map<string, string>();

  /** Call it before the file is read, so that no write can fall between the two unnoticed. */
  readonly add = (path: string): void => {
    if (this.#versions.has(path)) return;
    try {
      this.#versions.set(path, versionOf(statSync(path)));
    } catch {
      this.#versions.set(path, MISSING);
    }
  };

  /** Undefined while every file is as it was. Otherwise it is a text that differs after each further change. */
  async changes(): Promise<string | undefined> {
    const now = await Promise.all([...this.#versions.keys()].map((path) => stat(path).then(versionOf, () => MISSING)));
    return now.join() === [...this.#versions.values()].join() ? undefined : now.join();
  }
}

const MISSING = 'missing';

function versionOf({ ino, size, mtimeMs, ctimeMs }: { ino: number; size: number; mtimeMs: number; ctimeMs: number }) {
  return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}
