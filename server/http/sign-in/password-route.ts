import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { z } from 'zod';
import type { SignInRoute, SignInRouteContext } from './cookie-sessions';
import { type CookieOptions, EncryptedCookie } from './encrypted-cookie';
import { verifyPassword } from './password-hash';
import { acceptsHtml, redirect, safeReturnPath, signInPageUrl } from './redirect-urls';
import { credentialFingerprint } from './users-and-roles';

const MAX_FORM_BYTES = 16_384;
const YEAR_MS = 365 * 24 * 60 * 60 * 1000;
const TYPED_NAME_MS = 60_000;
const MAX_NAME_LENGTH = 200;
const MAX_KNOWN_ACCOUNTS = 10;

/** A browser, with the credential fingerprints (`stamps`) of the accounts that it has signed in to, latest first. */
const knownBrowserSchema = z.object({ id: z.string(), stamps: z.array(z.string()) });

/** Puts the name back into the form after a failure. It must not go in the URL, since people type their password as the name. */
export function typedNameCookie(options: CookieOptions) {
  return new EncryptedCookie('name', z.string(), TYPED_NAME_MS, options);
}

/** Handles the sign-in page's form. */
export function passwordRoute(context: SignInRouteContext): SignInRoute {
  const { users, sessions, signInAudit, attempts } = context;
  const knownBrowser = new EncryptedCookie('browser', knownBrowserSchema, YEAR_MS, context);
  const typedName = typedNameCookie(context);

  return async (request, response) => {
    if (!(Number(request.headers['content-length']) <= MAX_FORM_BYTES)) {
      response.writeHead(413, { connection: 'close' }).end();
      return;
    }
    // A client that disconnects while sending is not a server error.
    const form = new URLSearchParams(await text(request).catch(() => ''));
    const name = (form.get('name') ?? '').trim().normalize();
    const next = safeReturnPath(form.get('next'), context);
    const user = users.find((candidate) => candidate.name === name);
    const stamp = user && credentialFingerprint(user);
    const known = await knownBrowser.read(request.headers.cookie);
    const browser = stamp && known?.stamps.includes(stamp) ? known.id : undefined;

    const attempt = { name, exists: !!user, address: request.socket.remoteAddress ?? '', browser };
    const result = await attempts.attempt(attempt, () =>
      verifyPassword(form.get('password') ?? '', user?.passwordHash),
    );
    if (result !== 'right' || !stamp) {
      const error = result === 'limited' ? 'TOO_MANY_ATTEMPTS' : 'WRONG_PASSWORD';
      await signInAudit.failed(error, user?.name);
      if (acceptsHtml(request)) await typedName.write(response, name.slice(0, MAX_NAME_LENGTH));
      return redirect(response, signInPageUrl(context, next, error));
    }
    await sessions.start(response, { via: 'password', name, stamp });
    const stamps = [...new Set([stamp, ...(known?.stamps ?? [])])].slice(0, MAX_KNOWN_ACCOUNTS);
    await knownBrowser.write(response, { id: known?.id ?? randomUUID(), stamps });
    if (acceptsHtml(request)) typedName.clear(response);
    signInAudit.signedIn(name);
    redirect(response, next);
  };
}
