/** What a directory's children say of its lock, by the rules of the recipes that wrote them. */
import { type Contender, familyOf, holdersOf, type LockState, parseContender, waitsFor } from '../../model/locks';
import { nameOf } from '../../model/paths';
import type { NodeContent } from '../../zk';
import { decodeForeignIdentity, decodeIdentity } from '../lease/identity';
import { tokenOf } from '../lease/lease';

export interface Child {
  path: string;
  name: string;
  token: string | null;
  /** Undefined if its name is not a contender's. */
  contender: Omit<Contender, 'holding'> | undefined;
}

/** `node` is null where an ACL hides it. */
export function childOf(path: string, node: NodeContent | null): Child {
  const name = nameOf(path);
  const named = parseContender(name);
  const token = node && tokenOf(node.stat.czxid);
  const contender = named && {
    ...named,
    path,
    token,
    session: node?.stat.ephemeralOwner ?? null,
    since: node?.stat.ctime ?? null,
    identity: node && identityOf(node.data),
  };
  return { path, name, token, contender };
}

/** Persistent nodes with contenders' names are a queue of jobs, or numbered records, unless a live one is among them. */
export function mayBeLive({ session, token }: Pick<Contender, 'session' | 'token'>): boolean {
  return session !== null || token === null;
}

function identityOf(data: Buffer | null) {
  // Java's `bare` lock writes the same word in every node.
  return decodeIdentity(data) ?? (String(data) === 'locked' ? null : decodeForeignIdentity(data));
}

/** A stranger stops only a contender that has yet to get the lock: a younger one, or one that `wasWaiting`. */
export function describeLock(
  path: string,
  children: readonly Child[],
  wasWaiting: (path: string) => boolean = () => false,
): LockState {
  // kazoo's semaphore numbers nothing, so its leases are ordered by their creation.
  const queue = children
    .flatMap(({ contender }) => contender ?? [])
    .sort((a, b) => (a.sequence ?? 0) - (b.sequence ?? 0) || compareTokens(a.token, b.token));
  const holders = holdersOf(queue);
  const blockers = new Set<string>();

  const families = new Set(queue.map(({ dialect }) => familyOf(dialect)));
  for (const family of families) {
    const first = queue.find(({ dialect }) => familyOf(dialect) === family);
    if (!first) continue;
    for (const { contender, ...child } of children) {
      if ((contender && familyOf(contender.dialect) === family) || !waitsFor(first, child.name)) continue;
      if (!contender) blockers.add(child.path);
      if (compareTokens(child.token, first.token) < 0 || wasWaiting(first.path)) holders.delete(first.name);
    }
  }
  return {
    path,
    contenders: queue.map((contender) => ({ ...contender, holding: holders.has(contender.name) })),
    mixed: families.size > 1,
    blockers: [...blockers].sort(),
  };
}

/** By age. A hidden node is taken for the oldest. */
export function compareTokens(a: string | null, b: string | null): number {
  return Number((a ?? '') > (b ?? '')) - Number((a ?? '') < (b ?? ''));
}
