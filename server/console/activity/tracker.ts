import { isDeepStrictEqual } from 'node:util';
import { type FactChange, SEEN_KEY } from '@/server/store/activity-recorder';
import type { Comparison, Facts } from './areas/area';
import type { Journal } from './journal';

/** Turns one area's states into entries, and knows which of its facts the store has yet to hear of. */
export class Tracker<State, Fact> {
  #facts: Facts<Fact> | undefined;

  constructor(
    private readonly area: string,
    private readonly compare: Comparison<State, Fact>,
    private readonly journal: Journal,
    private stored: Facts<Fact> | undefined,
    private unseenSince: number | undefined,
  ) {
    this.#facts = stored;
  }

  observe(state: State | undefined, knownUntil = Date.now()): void {
    if (state === undefined) {
      this.unseenSince ??= knownUntil;
      return;
    }
    const now = Date.now();
    const moment = this.unseenSince === undefined ? { at: now, until: null } : { at: this.unseenSince, until: now };
    const { facts, findings } = this.compare(state, this.#facts ?? new Map(), moment);
    // What is there at the first look did not just arrive.
    if (this.#facts) for (const finding of findings) this.journal.record(finding, moment);
    this.#facts = facts;
    this.unseenSince = undefined;
  }

  unstored(): { changes: FactChange[]; markStored(): void } {
    const { area, stored } = this;
    const facts = this.#facts;
    const changes: FactChange[] = [];
    if (facts && facts !== stored) {
      if (!stored) changes.push([area, SEEN_KEY, true]);
      for (const key of stored?.keys() ?? []) if (!facts.has(key)) changes.push([area, key]);
      for (const [key, fact] of facts) if (!isDeepStrictEqual(fact, stored?.get(key))) changes.push([area, key, fact]);
    }
    return {
      changes,
      markStored: () => {
        this.stored = facts;
      },
    };
  }
}
