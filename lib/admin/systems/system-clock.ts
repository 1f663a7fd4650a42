/** A time that another program wrote may be years away, which is more than a timer can wait. */
const MAX_WAIT_MS = 3_600_000;

/**
 * The time of one read of a system, for a condition that is a problem only once it has lasted. No znode changes at that
 * moment, so the clock notes when the system must be read again.
 */
export class SystemClock {
  readonly now: number;
  /** Undefined if time alone changes nothing. */
  nextChangeAt: number | undefined;
  readonly #starts = new Map<string, number>();
  readonly #earlierStarts: ReadonlyMap<string, number> | undefined;

  constructor(previous?: SystemClock, now = Date.now()) {
    this.now = now;
    this.#earlierStarts = previous ? previous.#starts : undefined;
  }

  hasPassed(time: number): boolean {
    if (time > this.now) this.nextChangeAt = Math.min(time, this.nextChangeAt ?? this.now + MAX_WAIT_MS);
    return time <= this.now;
  }

  /**
   * Whether a condition that holds now has held for `ms`. The znodes prove that it has held `since` then. If the read
   * before this one asked about the same `key`, it has held since whatever that read knew.
   */
  hasLasted(key: string, since: number, ms: number): boolean {
    const start = Math.min(since, this.#earlierStarts?.get(key) ?? this.now);
    this.#starts.set(key, start);
    return this.hasPassed(start + ms);
  }
}
