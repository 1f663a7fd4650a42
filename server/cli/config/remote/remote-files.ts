import { setTimeout as sleep } from 'node:timers/promises';
import type { ConfigFile } from '@/lib/model/config/document';
import { isZoodeckError, statusOf } from '@/lib/model/errors';
import { defaultMaxWait } from '@/lib/sdk/config/watch/debounced-watch';
import { DEBOUNCE_MS } from '@/lib/sdk/config/watch/watch-file';
import { onInterrupt } from '../../follow-until-interrupted';
import { printNotice } from '../../output';
import type { ConfigCommandOptions, ConfigFiles, FileFollower } from '../config-files';
import { DashboardError } from './dashboard-error';
import { RemoteReader } from './remote-reader';
import { remoteWrites } from './remote-writes';

const RETRY_MS = 1000;

export async function openRemoteFiles(url: string, options: ConfigCommandOptions): Promise<ConfigFiles> {
  const reader = await RemoteReader.open(url, options);
  return {
    ...remoteWrites(reader),
    list: () => reader.list(),
    get: (name) => reader.get(name),
    getValues: async (name) => reader.forOutput(name, await reader.get(name)),
    openHistory: async (name) => ({
      list: () => reader.history(name),
      release: (number) => reader.release(name, number),
    }),
  };
}

/** Follows a file until a signal. It waits through an outage, but ends if the token is refused. */
export async function watchRemoteFile(
  url: string,
  name: string,
  follower: FileFollower,
  options: ConfigCommandOptions,
) {
  const interrupted = new AbortController();
  const { signal } = interrupted;
  onInterrupt(() => interrupted.abort());
  let delivered: ConfigFile | null | undefined;
  let outage: string | undefined;

  while (!signal.aborted) {
    const stream = new AbortController();
    try {
      const reader = await RemoteReader.open(url, options);
      const states = reader.states(name, AbortSignal.any([signal, stream.signal]));
      for await (const state of settled(states, follower.debounce ?? DEBOUNCE_MS, delivered === undefined)) {
        if (outage) printNotice(`The dashboard at ${url} answers again.`);
        outage = undefined;
        if (delivered !== undefined && state?.revision === delivered?.revision) continue;
        const file = await reader.forOutput(name, state);
        await follower.deliver(file, false, signal);
        delivered = file;
      }
    } catch (error) {
      if (signal.aborted) return;
      if (!isOutage(error) || (delivered === undefined && !follower.hasLocalCopy)) throw error;
      if (error.message !== outage) printNotice(`${error.message} Trying again every second.`);
      outage = error.message;
      await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
    } finally {
      stream.abort();
    }
  }
}

/** Another program writes a file key by key, so a state that is no release must last for a while before it counts. */
async function* settled(states: AsyncIterator<ConfigFile | null, never>, quietMs: number, isStart: boolean) {
  let next = states.next();
  let deadline = isStart ? 0 : undefined;
  for (;;) {
    const { value: state } = await next;
    next = states.next();
    // If it fails while the state is being delivered, that is thrown when it is awaited.
    next.catch(() => {});
    deadline ??= performance.now() + defaultMaxWait(quietMs);
    const waitMs = typeof state?.release === 'number' ? 0 : Math.min(quietMs, deadline - performance.now());
    if (waitMs > 0 && (await Promise.race([next, sleep(waitMs, undefined, { ref: false })]))) continue;
    deadline = undefined;
    yield state;
  }
}

function isOutage(error: unknown): error is Error {
  return (isZoodeckError(error) ? statusOf(error) : error instanceof DashboardError && error.status) === 'unavailable';
}
