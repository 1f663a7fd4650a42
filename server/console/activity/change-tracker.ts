import { setImmediate } from 'node:timers/promises';
import type { LimitFunction } from 'p-limit';
import type { ActivityTime } from '@/lib/model/activity/entry';
import { AREA_SEEN_KEY, type LastSeenUpdate, type StoredArea } from '@/server/store/activity-recorder';
import type { ChangeDetector, Finding } from './detectors/change-detector';
import type { ActivityEntryBuffer } from './entry-buffer';

/** SQLite works on the thread that serves the pages, so a large change is stored in parts of this size. */
const PART = { findings: 250, characters: 200_000 };
/** If states are skipped for longer than this, what changed meanwhile counts as unseen. */
export const MAX_SKIPPED_MS = 10_000;

interface TrackerOptions<State, Seen> {
  area: string;
  detect: ChangeDetector<State, Seen>;
  stored: StoredArea<Seen>;
  unseenSince: number | undefined;
  /** Whether the area has yet to be read since the start or the last outage. */
  isAwaitingRead(): boolean;
  buffer: ActivityEntryBuffer;
  /** Runs one comparison at a time. Trackers that share it log their entries in a fixed order. */
  queue: LimitFunction;
  /** Resolves once all that waits has been stored, or cannot be. */
  flush(): Promise<void>;
}

interface TimedState<State> {
  state: State;
  time: ActivityTime;
  /** The time of the first of the states that it stands for. */
  since: number;
}

interface UnstoredUpdate {
  seen: unknown;
  /** Whether the store has nothing under its key. */
  isNew: boolean;
}

/** Turns one area's states into entries, and knows which parts of the last state are not stored yet. */
export class ChangeTracker<State, Seen> {
  readonly #unstored = new Map<string, UnstoredUpdate>();
  #comparing: TimedState<State> | undefined;
  /** Of the states that come during a long comparison, only the latest is kept. */
  #next: TimedState<State> | undefined;
  #failure: { error: unknown } | undefined;
  #previous: State | undefined;
  #unseenSince: number | undefined;
  #isStopped = false;

  constructor(private readonly options: TrackerOptions<State, Seen>) {
    this.#unseenSince = options.unseenSince;
  }

  /**
   * The earliest time of a change that may not have been found yet. An area that has proved unreadable is not behind,
   * or it would widen the times of all that the next recorder finds.
   */
  get behindSince(): number | undefined {
    return (this.#comparing ?? this.#next)?.since ?? (this.options.isAwaitingRead() ? this.#unseenSince : undefined);
  }

  /** Set if what was last seen could not be read. It is tried again after the next write. */
  get failure(): { error: unknown } | undefined {
    return this.#failure;
  }

  observe(state: State | undefined, knownUntil = Date.now()): void {
    if (state === undefined) {
      this.#unseenSince ??= knownUntil;
      return;
    }
    const now = Date.now();
    const time = this.#unseenSince === undefined ? { at: now, until: null } : { at: this.#unseenSince, until: now };
    this.#unseenSince = undefined;
    this.#next = skipping(this.#next, { state, time, since: time.at });
    this.#compareSoon();
  }

  pendingUpdates(): { updates: LastSeenUpdate[]; markStored(): void } {
    const { area } = this.options;
    const taken = [...this.#unstored];
    return {
      updates: taken.map(([key, { seen }]) => (seen === undefined ? [area, key] : [area, key, seen])),
      markStored: () => {
        for (const [key, update] of taken) {
          const latest = this.#unstored.get(key);
          if (latest === update) this.#unstored.delete(key);
          else this.#unstored.set(key, { seen: latest?.seen, isNew: update.seen === undefined });
        }
        if (!this.#failure || this.#unstored.size > 0) return;
        this.#failure = undefined;
        this.#compareSoon();
      },
    };
  }

  /** What has not been found by now is found by the next recorder. */
  stop(): void {
    this.#isStopped = true;
  }

  #compareSoon(): void {
    void this.options.queue(async () => {
      const next = this.#next;
      if (!next || this.#failure || this.#isStopped) return;
      [this.#comparing, this.#next] = [next, undefined];
      await this.#compare(next).catch((error: unknown) => {
        this.#failure = { error };
        this.#next = this.#next ? skipping(next, this.#next) : next;
      });
      // One that was stopped has not found everything.
      if (!this.#isStopped) this.#comparing = undefined;
    });
  }

  async #compare({ state, time }: TimedState<State>): Promise<void> {
    const { detect, stored, buffer } = this.options;
    const previous = this.#previous;
    // Whatever exists at the first read is not a change.
    const isFirstRead = previous === undefined && !(await stored.wasSeen());
    let part = { findings: 0, characters: 0 };
    for await (const finding of detect({ state, previous, time }, stored.entries())) {
      if (this.#isStopped) return;
      if (!isFirstRead) for (const change of finding.changes) buffer.record(change, finding.time ?? time);
      this.#noteUpdate(finding);
      part.characters += JSON.stringify([finding.key, finding.seen]).length;
      if (++part.findings < PART.findings && part.characters < PART.characters) continue;
      await this.#endPart();
      part = { findings: 0, characters: 0 };
    }
    // Last, so that a first read that was stored only in part is made again.
    if (isFirstRead) this.#unstored.set(AREA_SEEN_KEY, { seen: true, isNew: true });
    this.#previous = state;
  }

  /** What came and went before it was stored is forgotten, so that a failing store does not make the updates pile up. */
  #noteUpdate(finding: Finding<Seen>): void {
    const { key, seen } = finding;
    const { isNew } = this.#unstored.get(key) ?? finding;
    if (isNew && seen === undefined) this.#unstored.delete(key);
    else this.#unstored.set(key, { seen, isNew });
  }

  async #endPart(): Promise<void> {
    await setImmediate();
    await this.options.flush();
    await setImmediate();
  }
}

/** `later`, with a time that also holds for the changes of a state that was skipped. */
function skipping<State>(skipped: TimedState<State> | undefined, later: TimedState<State>): TimedState<State> {
  if (!skipped) return later;
  const { since } = skipped;
  const end = later.time.until ?? later.time.at;
  const wasSeen = skipped.time.until === null && later.time.until === null && end - since <= MAX_SKIPPED_MS;
  return { state: later.state, time: wasSeen ? later.time : { at: since, until: end }, since };
}
