import type { IncomingMessage, ServerResponse } from 'node:http';
import { z } from 'zod';
import { SIGN_IN_PATHS, type SignInErrorCode } from '@/lib/model/sign-in';
import { sha256 } from './constant-time-equal';
import type { SignInRoute, SignInRouteContext } from './cookie-sessions';
import { EncryptedCookie } from './encrypted-cookie';
import type { OidcProfile } from './oidc-claims';
import {
  ClientRefusedError,
  isProviderUnreachable,
  OidcClient,
  type OidcSettings,
  oidcChecksSchema,
} from './oidc-client';
import { originOf, redirect, safeReturnPath, signInPageUrl } from './redirect-urls';
import { confirmTokenMaker } from './token-makers';
import {
  credentialFingerprint,
  groupsForSession,
  MAX_GROUPS_LOGGED,
  resolveUser,
  type SessionIdentity,
} from './users-and-roles';

const FLOW_TIMEOUT_MS = 10 * 60 * 1000;

/** The redirect to the provider, and the callback. Their shared state is in a cookie, so any replica can serve either. */
export function oidcRoutes(
  settings: OidcSettings,
  context: SignInRouteContext,
): { begin: SignInRoute; finish: SignInRoute } {
  const { basePath, roles, sessions, signInAudit, log } = context;
  const usesEmail = roles.some(({ emails, domains }) => emails.length + domains.length > 0);
  const provider = new OidcClient({ ...settings, scopes: [...settings.scopes, ...(usesEmail ? ['email'] : [])] });
  const flow = new EncryptedCookie(
    'flow',
    z.object({ checks: oidcChecksSchema, next: z.string() }),
    FLOW_TIMEOUT_MS,
    context,
  );
  const callbackOf = (request: IncomingMessage) => originOf(request, context) + basePath + SIGN_IN_PATHS.callback;
  const groupsWithRoles = new Set(roles.flatMap(({ groups }) => groups));

  /** Logs only the messages, since the error itself may contain tokens. */
  function logFailure({ message, cause, error }: Error & { error?: string }): undefined {
    const reason = [message, cause instanceof Error && cause.message, error].filter(Boolean).join(': ');
    log.warn({ issuer: settings.issuer, reason }, 'OpenID Connect failed');
  }

  /** Logs what an admin needs to correct the settings. Of the other claims it logs only the names. */
  function logClaims({ name, groups, hasGroupOverage, email, claimNames }: OidcProfile, message: string): void {
    const { groupsClaim } = settings;
    const found = { groups: groups.slice(0, MAX_GROUPS_LOGGED), groupCount: groups.length, hasGroupOverage, email };
    log.warn({ name, claims: claimNames, groupsClaim, ...found }, message);
  }

  function whyNoRole({ hasGroupOverage, email }: OidcProfile): SignInErrorCode {
    if (hasGroupOverage && groupsWithRoles.size > 0) return 'GROUP_OVERAGE';
    return usesEmail && email && !email.isVerified ? 'EMAIL_UNVERIFIED' : 'NO_ROLE';
  }

  async function fail(response: ServerResponse, next: string, error: SignInErrorCode, user?: string) {
    await signInAudit.failed(error, user);
    redirect(response, signInPageUrl(context, next, error));
  }

  return {
    async begin(request, response, query) {
      const next = safeReturnPath(query.get('next'), context);
      const authorization = await provider.begin(callbackOf(request)).catch(logFailure);
      if (!authorization) return fail(response, next, 'PROVIDER_UNREACHABLE');
      await flow.write(response, { checks: authorization.checks, next });
      redirect(response, authorization.url.href);
    },

    async finish(request, response, query) {
      const { checks, next = safeReturnPath(null, context) } = (await flow.read(request.headers.cookie)) ?? {};
      if (!checks) return fail(response, next, 'PROVIDER_REFUSED');
      const callbackUrl = new URL(`${callbackOf(request)}?${query}`);
      const profile = await provider.finish(callbackUrl, checks).catch((error: Error): SignInErrorCode => {
        logFailure(error);
        if (error instanceof ClientRefusedError) return 'CLIENT_REFUSED';
        return isProviderUnreachable(error) ? 'PROVIDER_UNREACHABLE' : 'PROVIDER_REFUSED';
      });
      if (typeof profile === 'string') return fail(response, next, profile);
      flow.clear(response);

      const groups = groupsForSession(profile.groups, roles);
      const { address, domain } = profile.email?.isVerified ? profile.email : {};
      const identity: SessionIdentity = {
        via: 'oidc',
        name: profile.name,
        subject: sha256(profile.subject).toString('base64url', 0, 18),
        groups,
        email: address,
        domain,
        stamp: credentialFingerprint(settings),
      };
      const user = resolveUser(identity, context);
      if (user) await confirmTokenMaker(user.name, identity, context);
      // A public provider authenticates anyone, so only a user with a role may sign in.
      if (!user?.grants.length) {
        logClaims(profile, `OpenID Connect gave a user no role${profile.hasGroupOverage ? ': group overage' : ''}`);
        return fail(response, next, whyNoRole(profile), user?.name);
      }
      if (profile.hasGroupOverage) logClaims(profile, 'OpenID Connect gave a user no role by group: group overage');
      await sessions.start(response, identity);
      signInAudit.signedIn(user.name);
      redirect(response, next);
    },
  };
}
