import { createHmac, randomBytes } from 'node:crypto';
import { RateLimiterMemory } from 'rate-limiter-flexible';

const WINDOW_SECONDS = 15 * 60;
export const MAX_FAILURES_PER_ADDRESS = 20;

/** Counts wrong passwords or tokens. A counter is forgotten 15 minutes after its first failure. */
export class FailureCounts {
  readonly #failures = new RateLimiterMemory({ points: Number.MAX_SAFE_INTEGER, duration: WINDOW_SECONDS });
  readonly #salt = randomBytes(16);

  async add(counter: string): Promise<void> {
    await this.#failures.consume(counter);
  }

  async count(counter: string): Promise<number> {
    return (await this.#failures.get(counter))?.consumedPoints ?? 0;
  }

  /** An attacker can use any number of names and addresses, so they are hashed into a fixed number of counters. */
  bucket(kind: string, text: string): string {
    return `${kind}:${createHmac('sha256', this.#salt).update(text).digest().readUInt16BE()}`;
  }
}
