import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { z } from 'zod';
import type { SignInErrorCode } from '@/lib/model/sign-in';
import type { SignInRoute, SignInRouteContext } from './cookie-sessions';
import { type CookieOptions, EncryptedCookie } from './encrypted-cookie';
import { DirectoryError } from './ldap/directory';
import { accountFinder } from './password-accounts';
import { acceptsHtml, redirect, safeReturnPath, signInPageUrl } from './redirect-urls';
import { confirmTokenMaker } from './token-makers';
import { type AccountSettings, MAX_GROUPS_LOGGED, resolveUser, type SessionIdentity } from './users-and-roles';

const MAX_FORM_BYTES = 16_384;
const YEAR_MS = 365 * 24 * 60 * 60 * 1000;
const TYPED_NAME_MS = 60_000;
const MAX_NAME_LENGTH = 200;
const MAX_KNOWN_ACCOUNTS = 10;

/** A browser, with the credential fingerprints (`stamps`) of the accounts that it has signed in to, latest first. */
const knownBrowserSchema = z.object({ id: z.string(), stamps: z.array(z.string()) });
type KnownBrowser = z.output<typeof knownBrowserSchema>;

type Checked =
  { name: string; stamp: string; identity: SessionIdentity } | { error: SignInErrorCode; name?: string | undefined };

export function hasPasswords({ users, ldap }: AccountSettings): boolean {
  return users.length > 0 || ldap !== undefined;
}

/** Puts the name back into the form after a failure. It must not go in the URL, since people type their password as the name. */
export function typedNameCookie(options: CookieOptions) {
  return new EncryptedCookie('name', z.string(), TYPED_NAME_MS, options);
}

/** Handles the sign-in page's form. */
export function passwordRoute(context: SignInRouteContext): SignInRoute {
  const { sessions, signInAudit, attempts, log } = context;
  const findAccount = accountFinder(context);
  const knownBrowser = new EncryptedCookie('browser', knownBrowserSchema, YEAR_MS, context);
  const typedName = typedNameCookie(context);

  /** Only an account that exists has its name in the result, since people type their password as the name. */
  async function check(
    typed: string,
    password: string,
    address: string,
    known: KnownBrowser | undefined,
  ): Promise<Checked> {
    const account = await findAccount(typed);
    if (account === 'busy') return { error: 'TOO_MANY_ATTEMPTS' };
    const { name, stamp } = account;
    const browser = stamp && known?.stamps.includes(stamp) ? known.id : undefined;
    let identity: SessionIdentity | undefined;
    const result = await attempts.attempt({ name, exists: stamp !== undefined, address, browser }, async () => {
      identity = await account.signIn(password);
      return identity !== undefined;
    });
    if (identity && stamp) return { name, stamp, identity };
    return { error: result === 'limited' ? 'TOO_MANY_ATTEMPTS' : 'WRONG_PASSWORD', name: stamp && name };
  }

  /** A whole company may be in the directory, so only a user with a role may sign in. */
  async function requireRole(checked: Checked): Promise<Checked> {
    if ('error' in checked) return checked;
    const { name, identity } = checked;
    if (identity.via !== 'ldap') return checked;
    await confirmTokenMaker(name, identity, context);
    if (resolveUser(identity, context)?.grants.length) return checked;
    log.warn({ name, groups: identity.groups.slice(0, MAX_GROUPS_LOGGED) }, 'LDAP gave a user no role');
    return { error: 'NO_ROLE', name };
  }

  function onDirectoryError(error: unknown): Checked {
    if (!(error instanceof DirectoryError)) throw error;
    log.warn({ url: context.ldap?.url, reason: error.message }, 'LDAP failed');
    return { error: 'DIRECTORY_UNAVAILABLE' };
  }

  return async (request, response) => {
    if (!(Number(request.headers['content-length']) <= MAX_FORM_BYTES)) {
      response.writeHead(413, { connection: 'close' }).end();
      return;
    }
    // A client that disconnects while sending is not a server error.
    const form = new URLSearchParams(await text(request).catch(() => ''));
    const typed = (form.get('name') ?? '').trim().normalize();
    const next = safeReturnPath(form.get('next'), context);
    const known = await knownBrowser.read(request.headers.cookie);
    const address = request.socket.remoteAddress ?? '';

    const checked = await check(typed, form.get('password') ?? '', address, known).then(requireRole, onDirectoryError);
    if ('error' in checked) {
      await signInAudit.failed(checked.error, checked.name);
      if (acceptsHtml(request)) await typedName.write(response, typed.slice(0, MAX_NAME_LENGTH));
      return redirect(response, signInPageUrl(context, next, checked.error));
    }
    const { name, stamp, identity } = checked;
    await sessions.start(response, identity);
    const stamps = [...new Set([stamp, ...(known?.stamps ?? [])])].slice(0, MAX_KNOWN_ACCOUNTS);
    await knownBrowser.write(response, { id: known?.id ?? randomUUID(), stamps });
    if (acceptsHtml(request)) typedName.clear(response);
    signInAudit.signedIn(name);
    redirect(response, next);
  };
}
