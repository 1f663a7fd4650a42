import { z } from 'zod';
import { FULL_ACCESS, type Grant } from '@/lib/model/access';
import type { User } from '@/server/console/define-use-case';
import { sha256 } from './constant-time-equal';
import type { LdapSettings } from './ldap/directory';

export interface LocalUser {
  name: string;
  passwordHash: string;
  groups: readonly string[];
}

export interface RoleAssignment extends Grant {
  /** Only local users, since a provider often lets people choose their own name. */
  users: readonly string[];
  groups: readonly string[];
  /** Only the provider's users, by an address that it has verified. In lower case. */
  emails: readonly string[];
  domains: readonly string[];
}

/** Who may sign in. */
export interface AccountSettings {
  /** The user of the sign-in URL that is printed at start-up. Undefined if that method is off. */
  linkUser: string | undefined;
  users: readonly LocalUser[];
  oidc: { issuer: string; clientId: string } | undefined;
  ldap: LdapSettings | undefined;
  roles: readonly RoleAssignment[];
}

/** What a session remembers of its user. It holds no role, so that the current settings always decide. */
export const sessionIdentitySchema = z.discriminatedUnion('via', [
  z.object({ via: z.literal('link') }),
  z.object({ via: z.literal('password'), name: z.string(), stamp: z.string() }),
  z.object({
    via: z.literal('oidc'),
    name: z.string(),
    /** A digest of the provider's id for the user, who may be able to change their name. */
    subject: z.string().optional(),
    stamp: z.string(),
    groups: z.array(z.string()),
    email: z.string().optional(),
    domain: z.string().optional(),
  }),
  z.object({ via: z.literal('ldap'), name: z.string(), stamp: z.string(), groups: z.array(z.string()) }),
]);
export type SessionIdentity = z.output<typeof sessionIdentitySchema>;

/** A cookie holds 4 KB, including the overhead of encryption. */
const MAX_GROUP_BYTES = 1200;
export const MAX_GROUPS_LOGGED = 50;

/** All of a user's groups if they fit in a cookie, and otherwise those that have a role. */
export function groupsForSession(groups: string[], roles: readonly RoleAssignment[]): string[] {
  if (Buffer.byteLength(JSON.stringify(groups)) <= MAX_GROUP_BYTES) return groups;
  const withRoles = new Set(roles.flatMap((role) => role.groups));
  return groups.filter((group) => withRoles.has(group));
}

type Credentials = LocalUser | NonNullable<AccountSettings['oidc' | 'ldap']>;

/** It changes when the password, the provider or the directory does, which ends the sessions that began before. */
export function credentialFingerprint(credentials: Credentials): string {
  return sha256(JSON.stringify(identifyingParts(credentials))).toString('base64url', 0, 12);
}

function identifyingParts(credentials: Credentials): string[] {
  if ('passwordHash' in credentials) return [credentials.name, credentials.passwordHash];
  if ('issuer' in credentials) return [credentials.issuer, credentials.clientId];
  // The filter may be what keeps some people out.
  const { url, users, groups } = credentials;
  return [new URL(url).hostname, users.base, users.filter, users.nameAttribute, groups.base];
}

/** Undefined if the settings no longer let them in. */
export function resolveUser(
  identity: SessionIdentity,
  { linkUser, users, oidc, ldap, roles }: AccountSettings,
): User | undefined {
  const grantsOf = (who: {
    groups: readonly string[];
    localName?: string;
    email?: string | undefined;
    domain?: string | undefined;
  }) =>
    roles
      .filter(
        (role) =>
          role.users.some((name) => name === who.localName) ||
          role.groups.some((group) => who.groups.includes(group)) ||
          role.emails.some((email) => email === who.email) ||
          role.domains.some((domain) => domain === who.domain),
      )
      .map(({ role, path, cluster }) => ({ role, path, cluster }));

  switch (identity.via) {
    case 'link':
      return linkUser === undefined ? undefined : { name: linkUser, grants: FULL_ACCESS };
    case 'password': {
      const user = users.find(({ name }) => name === identity.name);
      if (!user || credentialFingerprint(user) !== identity.stamp) return undefined;
      return { name: user.name, grants: grantsOf({ groups: user.groups, localName: user.name }) };
    }
    case 'oidc':
      if (!oidc || credentialFingerprint(oidc) !== identity.stamp) return undefined;
      // No local name has a colon, so the two are never confused in the audit log.
      return { name: `oidc:${identity.name}`, grants: grantsOf(identity) };
    case 'ldap':
      if (!ldap || credentialFingerprint(ldap) !== identity.stamp) return undefined;
      return { name: `ldap:${identity.name}`, grants: grantsOf(identity) };
  }
}
