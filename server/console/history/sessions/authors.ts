/** Puts names to the sessions of the past, as far as one user may know them. */
import { hasRole, maySee, type UserRights } from '@/lib/model/access';
import type { Change } from '@/lib/model/history';
import type { ChangeAuthor, SessionIdentity } from '@/lib/model/sessions/past-session';
import type { HexId } from '@/lib/model/znode';
import type { ClusterContext } from '../../cluster-context';
import { requireHistory } from '../cluster-history';
import type { KnownSession } from './session-names';

type Context = Pick<ClusterContext, 'history' | 'describeAuditAction'>;

/** A session, and a path that it changed, if the user may see one. What they may learn of it depends on their role there. */
export interface SessionAtPath {
  session: HexId;
  path?: string | null | undefined;
}

/** Adds its author to each change, which must be one that the user may see. Its output is `authoredChangeSchema`. */
export async function withAuthors<Listed extends Pick<Change, 'session' | 'zxid' | 'path'>>(
  context: Context,
  rights: UserRights,
  changes: readonly Listed[],
): Promise<(Listed & { author: ChangeAuthor | null })[]> {
  const byClients = changes.filter((change): change is Listed & { session: HexId } => change.session !== null);
  const [identities, requesters] = await Promise.all([
    identifySessions(context, rights, byClients),
    requireHistory(context).names.findRequesters(byClients),
  ]);
  const authors = new Map<Listed, ChangeAuthor>();
  for (const [index, change] of byClients.entries()) {
    const [identity, requester] = [identities[index] as SessionIdentity, requesters[index]];
    // The same rule as for reading the audit log.
    if (requester && hasRole(rights, 'admin', change.path ?? '/')) {
      const action = context.describeAuditAction({
        ...requester,
        variant: requester.variant ?? null,
        outcome: 'ok',
        problem: null,
      });
      authors.set(change, { ...identity, user: requester.user, action });
    } else authors.set(change, identity);
  }
  return changes.map((change) => ({ ...change, author: authors.get(change) ?? null }));
}

/** In the order asked. */
export async function identifySessions(
  context: Pick<Context, 'history'>,
  rights: UserRights,
  sessions: readonly SessionAtPath[],
): Promise<SessionIdentity[]> {
  const known = await requireHistory(context).names.find([...new Set(sessions.map(({ session }) => session))]);
  return sessions.map(({ session, path }) => visibleIdentity(known.get(session), rights, path ?? '/'));
}

function visibleIdentity(known: KnownSession | undefined, rights: UserRights, path: string): SessionIdentity {
  const { seen, audited } = known ?? {};
  const clientName = seen?.client && maySee(rights, seen.client.path) ? seen.client.name : undefined;
  const process = seen?.process && maySee(rights, seen.process.system.path) ? seen.process : undefined;
  const isOwn = seen?.isOwn ?? false;
  const mayLocate = isOwn || clientName !== undefined || process !== undefined || maySee(rights, path);
  return {
    isOwn,
    ...(mayLocate && { address: audited?.address, ...seen?.location }),
    clientName,
    process,
    auditUsers: audited?.users.length && hasRole(rights, 'admin', path) ? audited.users : undefined,
  };
}
