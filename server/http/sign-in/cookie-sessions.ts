import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Logger } from 'pino';
import { z } from 'zod';
import type { Stop } from '@/lib/live';
import type { ClusterContext } from '@/server/console/cluster-context';
import type { User } from '@/server/console/define-use-case';
import type { ApiTokens } from '@/server/console/tokens/api-tokens';
import { type CookieOptions, EncryptedCookie } from './encrypted-cookie';
import type { PasswordRateLimiter } from './password-rate-limiter';
import type { SignInAudit } from './sign-in-audit';
import { tokenMakerOf } from './token-makers';
import { type AccountSettings, resolveUser, type SessionIdentity, sessionIdentitySchema } from './users-and-roles';

export interface CookieSessionOptions extends CookieOptions, AccountSettings {
  sessionMs: number;
  signOuts: ClusterContext['store']['signOuts'];
}

export type SignInRoute = (request: IncomingMessage, response: ServerResponse, query: URLSearchParams) => Promise<void>;

/** What the routes of every sign-in method need. */
export interface SignInRouteContext extends CookieOptions, AccountSettings {
  sessions: CookieSessions;
  signInAudit: SignInAudit;
  attempts: PasswordRateLimiter;
  tokens: ApiTokens;
  log: Logger;
}

type Cookies = string | null | undefined;

const sessionSchema = z.object({
  id: z.string(),
  since: z.number(),
  until: z.number(),
  identity: sessionIdentitySchema,
});

/** How soon a socket notices expiry, or a sign-out at another dashboard on the same data folder. */
const RECHECK_MS = 2000;

/** A sign-in session is kept entirely in its cookie. The store records only the sessions that were signed out. */
export class CookieSessions {
  readonly #cookie;
  readonly #rechecks = new Set<() => Promise<void>>();

  constructor(private readonly options: CookieSessionOptions) {
    this.#cookie = new EncryptedCookie('session', sessionSchema, options.sessionMs, options);
  }

  async start(response: ServerResponse, identity: SessionIdentity): Promise<void> {
    // The new cookie replaces the old one, after which the browser could no longer sign out of the old session.
    await this.#revoke(response.req.headers.cookie);
    const since = Date.now();
    await this.#cookie.write(response, { id: randomUUID(), since, until: since + this.options.sessionMs, identity });
  }

  async identify(cookies: Cookies): Promise<User | undefined> {
    const session = await this.#cookie.read(cookies);
    if (!session || this.#timeLeftOf(session) <= 0) return undefined;
    if (await this.options.signOuts.has(session.id)) return undefined;
    const user = resolveUser(session.identity, this.options);
    return user && { ...user, asMaker: tokenMakerOf(user.name, session.identity, session.since) };
  }

  async timeLeft(cookies: Cookies): Promise<number | undefined> {
    const session = await this.#cookie.read(cookies);
    return session && this.#timeLeftOf(session);
  }

  async end(response: ServerResponse): Promise<void> {
    await this.#revoke(response.req.headers.cookie);
    this.#cookie.clear(response);
  }

  whenEnded(cookies: Cookies, listener: (isCertain: boolean) => void): Stop {
    const recheck = () =>
      this.identify(cookies).then(
        (user) => (user ? undefined : listener(true)),
        () => listener(false),
      );
    const timer = setInterval(recheck, RECHECK_MS);
    this.#rechecks.add(recheck);
    return () => {
      clearInterval(timer);
      this.#rechecks.delete(recheck);
    };
  }

  /** A shorter `sessionLength` applies to sessions that began before it too. */
  #timeLeftOf({ since, until }: z.output<typeof sessionSchema>): number {
    return Math.min(until, since + this.options.sessionMs) - Date.now();
  }

  async #revoke(cookies: Cookies): Promise<void> {
    const session = await this.#cookie.read(cookies);
    if (!session || (await this.options.signOuts.has(session.id))) return;
    await this.options.signOuts.add(session.id, session.until);
    await Promise.all([...this.#rechecks].map((recheck) => recheck()));
  }
}
