import { setTimeout as sleep } from 'node:timers/promises';
import type { Stop } from './listeners';

/** Something that can be read, and that says when to read it again. */
export interface Source<State> {
  /** Calls `invalidate` as soon as there is something to read, and whenever that may have changed. */
  watch(invalidate: () => void): Stop;
  read(): Promise<State>;
}

export function mapSource<State, Mapped>(
  source: Source<State>,
  map: (state: State) => Mapped | Promise<Mapped>,
): Source<Mapped> {
  return { watch: (invalidate) => source.watch(invalidate), read: () => source.read().then(map) };
}

/** Watches `source` just long enough to read its first state. */
export function readOnce<State>(source: Source<State>): Promise<State> {
  let stop: Stop;
  return new Promise<State>((onState, onError) => {
    stop = follow(source, { onState, onError });
  }).finally(() => stop());
}

export interface FollowOptions<State> {
  onState(state: State): void;
  /** The read is tried again after a pause. Neither callback may throw. */
  onError(error: unknown): void;
  /** The least time between two reads, in milliseconds. */
  interval?: number;
}

const RETRY_MS = 1000;

/**
 * Keeps reading `source` as it changes. The first change is read at once and a burst is coalesced behind it.
 * One read runs at a time, so states may be skipped but never go backwards.
 */
export function follow<State>(source: Source<State>, { onState, onError, interval = 0 }: FollowOptions<State>): Stop {
  let isStopped = false;
  let isStale = false;
  let isReading = false;
  let retry: NodeJS.Timeout | undefined;

  async function readUntilCurrent() {
    isReading = true;
    // Lets the other events of one transaction arrive, and `watch` return, before the first read.
    await Promise.resolve();
    while (isStale && !isStopped) {
      isStale = false;
      clearTimeout(retry);
      await source.read().then(
        (state) => isStopped || onState(state),
        (error: unknown) => {
          if (isStopped) return;
          retry = setTimeout(invalidate, RETRY_MS).unref();
          onError(error);
        },
      );
      if (interval > 0) await sleep(interval);
    }
    isReading = false;
  }

  function invalidate() {
    isStale = true;
    if (!isReading) void readUntilCurrent();
  }

  const stopWatching = source.watch(invalidate);
  return () => {
    isStopped = true;
    clearTimeout(retry);
    stopWatching();
  };
}
