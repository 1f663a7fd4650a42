/** A token keeps its maker's session identity, so the present settings decide its rights as they do a session's. */
import type { Grant } from '@/lib/model/access';
import type { User } from '@/server/console/define-use-case';
import type { SignInRouteContext } from './cookie-sessions';
import { type AccountSettings, resolveUser, type SessionIdentity, sessionIdentitySchema } from './users-and-roles';

export function tokenMakerOf(name: string, identity: SessionIdentity, signedInAt: number): Required<User>['asMaker'] {
  const id = ('subject' in identity && identity.subject) || name;
  return { name, account: `${identity.via}:${id}`, identity, confirmedAt: 'groups' in identity ? signedInAt : null };
}

export function grantsOfStoredIdentity(stored: unknown, accounts: AccountSettings): readonly Grant[] {
  const identity = sessionIdentitySchema.safeParse(stored).data;
  return (identity && resolveUser(identity, accounts)?.grants) ?? [];
}

/** Gives a user's tokens the groups that their provider has just sent. A store that fails stops no sign-in. */
export async function confirmTokenMaker(
  name: string,
  identity: SessionIdentity,
  { tokens, log }: Pick<SignInRouteContext, 'tokens' | 'log'>,
): Promise<void> {
  await tokens
    .confirmMaker(tokenMakerOf(name, identity, Date.now()))
    .catch((err: unknown) => log.warn({ err, user: name }, 'the user’s API tokens keep their earlier groups'));
}
