import pLimit from 'p-limit';
import { ZoodeckError } from '@/lib/model/errors';
import type { User } from '@/server/console/define-use-case';
import type { ApiTokens } from '@/server/console/tokens/api-tokens';
import { FailureCounts, MAX_FAILURES_PER_ADDRESS } from './failure-counts';
import type { SignInAudit } from './sign-in-audit';

const MAX_WAITING_LOOK_UPS = 64;

/**
 * Signs a call in by its `Authorization` header. An address that has sent too many wrong tokens gets one look-up at a
 * time, and is told to stop. Behind a proxy everyone may share that address, so a right token still works from it.
 */
export class BearerTokens {
  readonly #failures = new FailureCounts();
  readonly #failingAddressQueue = pLimit(1);

  constructor(
    private readonly tokens: ApiTokens,
    private readonly signInAudit: SignInAudit,
  ) {}

  async identify(authorization: string | null | undefined, address = ''): Promise<User | undefined> {
    const token = /^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1];
    if (token === undefined) return undefined;
    const user = await this.tokens.identify(token, (lookUp) => this.#limit(address, lookUp));
    if (!user) await this.signInAudit.failed('WRONG_TOKEN');
    return user;
  }

  async #limit(address: string, lookUp: () => Promise<User | undefined>): Promise<User | undefined> {
    const counter = this.#failures.bucket('address', address);
    if ((await this.#failures.count(counter)) < MAX_FAILURES_PER_ADDRESS) {
      const user = await lookUp();
      if (!user) await this.#failures.add(counter);
      return user;
    }
    const queue = this.#failingAddressQueue;
    const user = queue.pendingCount < MAX_WAITING_LOOK_UPS ? await queue(lookUp) : undefined;
    if (user) return user;
    await this.signInAudit.failed('TOO_MANY_WRONG_TOKENS');
    throw new ZoodeckError('TOO_MANY_WRONG_TOKENS', {});
  }
}
