import pLimit from 'p-limit';
import { FailureCounts, MAX_FAILURES_PER_ADDRESS } from './failure-counts';

export interface PasswordAttempt {
  name: string;
  /** Whether an account has that name. The result never depends on it. */
  exists: boolean;
  address: string;
  /** The id of a browser that has signed in to this account before. */
  browser: string | undefined;
}

/**
 * Behind a proxy everyone may share an address, so an address with too many failures gets fewer attempts, but never
 * none. A browser that has signed in before has its own allowance and queue, which nobody else can use up.
 */
const ALLOWANCES = {
  usual: { failures: 10, waiting: 64 },
  failingAddress: { failures: 3, waiting: 16 },
};

/** Limits guessing, by account and by address. */
export class PasswordRateLimiter {
  readonly #failures = new FailureCounts();
  // A check takes much memory and a whole core.
  readonly #newBrowserQueue = pLimit(1);
  readonly #knownBrowserQueue = pLimit(1);

  async attempt(attempt: PasswordAttempt, check: () => Promise<boolean>): Promise<'right' | 'wrong' | 'limited'> {
    const { name, exists, browser } = attempt;
    const address = this.#failures.bucket('address', attempt.address);
    const account = browser
      ? `browser:${browser}:${name}`
      : exists
        ? `account:${name}`
        : this.#failures.bucket('name', name);
    const queue = browser ? this.#knownBrowserQueue : this.#newBrowserQueue;
    const allowance = async () =>
      !browser && (await this.#failures.count(address)) >= MAX_FAILURES_PER_ADDRESS
        ? ALLOWANCES.failingAddress
        : ALLOWANCES.usual;
    const isBlocked = async () => (await this.#failures.count(account)) >= (await allowance()).failures;

    if ((await isBlocked()) || (await allowance()).waiting <= queue.pendingCount) return 'limited';
    return queue(async () => {
      // Again, since the attempts ahead of it in the queue count too.
      if (await isBlocked()) return 'limited';
      if (await check()) return 'right';
      await Promise.all([this.#failures.add(account), this.#failures.add(address)]);
      return 'wrong';
    });
  }
}
