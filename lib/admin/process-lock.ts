import { lock } from 'proper-lockfile';

/** A running process renews its lock, so one that is older than this was left by a process that has died. */
const STALE_MS = 5000;
/** They last until such a lock has gone stale. */
const RETRIES = { retries: 14, factor: 1, minTimeout: STALE_MS / 10 };

/**
 * Keeps other processes out by creating the folder `path`, and returns how to let them in again. It fails with the code
 * ELOCKED while another process has the lock. After the machine has slept, `onLost` may be called for a lock that was
 * only late in being renewed.
 */
export function takeProcessLock(path: string, onLost: () => void = () => {}): Promise<() => Promise<void>> {
  return lock(path, { lockfilePath: path, realpath: false, stale: STALE_MS, retries: RETRIES, onCompromised: onLost });
}
