/** The accounts that the sign-in form can name: local users, and then those of the LDAP directory. */
import { sha256 } from './constant-time-equal';
import type { SignInRouteContext } from './cookie-sessions';
import { LdapDirectory, type LdapSettings } from './ldap/directory';
import { foldName } from './ldap/names';
import { verifyPassword } from './password-hash';
import { credentialFingerprint, groupsForSession, type LocalUser, type SessionIdentity } from './users-and-roles';

export interface PasswordAccount {
  /** Wrong passwords are counted under this name. For an account that exists, it is the user's name in the dashboard. */
  name: string;
  /** Marks the account in a browser that has signed in to it. Undefined if there is no such account. */
  stamp: string | undefined;
  /** Undefined for a wrong password. */
  signIn(password: string): Promise<SessionIdentity | undefined>;
}

/** Both it and `signIn` throw a `DirectoryError` if the directory fails. */
export type FindAccount = (typed: string) => Promise<PasswordAccount | 'busy'>;

export function accountFinder(context: SignInRouteContext): FindAccount {
  const { users, ldap } = context;
  const findElsewhere = ldap ? ldapAccountFinder(ldap, context) : async (typed: string) => missingAccount(typed);
  return async (typed) => {
    const user = users.find(({ name }) => name === typed);
    return user ? localAccount(user) : findElsewhere(typed);
  };
}

function localAccount(user: LocalUser): PasswordAccount {
  const { name, passwordHash } = user;
  const stamp = credentialFingerprint(user);
  return {
    name,
    stamp,
    signIn: async (password) =>
      (await verifyPassword(password, passwordHash)) ? { via: 'password', name, stamp } : undefined,
  };
}

function missingAccount(name: string): PasswordAccount {
  return { name, stamp: undefined, signIn: (password) => verifyPassword(password, undefined).then(() => undefined) };
}

function ldapAccountFinder(ldap: LdapSettings, { roles, log }: SignInRouteContext): FindAccount {
  const directory = new LdapDirectory(ldap);
  const stamp = credentialFingerprint(ldap);
  return async (typed) => {
    if (directory.isBusy) return 'busy';
    const [user, other] = typed === '' ? [] : await directory.findUsers(typed);
    if (user && other)
      log.warn({ entries: [user.dn, other.dn] }, 'LDAP has several users of one name, so none can sign in');
    if (!user || other) return missingAccount(`ldap:${foldName(typed)}`);

    const name = foldName(user.name);
    return {
      name: `ldap:${name}`,
      stamp: sha256(stamp + name).toString('base64url', 0, 12),
      async signIn(password) {
        // The hash makes this take about as long as for a local user, or for a name that nobody has.
        const [groups] = await Promise.all([
          directory.authenticate(user, password),
          verifyPassword(password, undefined),
        ]);
        return groups && { via: 'ldap', name, stamp, groups: groupsForSession(groups, roles) };
      },
    };
  };
}
