import { Pacer } from '../../live/incremental';
import { isDigestHidden } from '../../model/acl';
import { type ErrorCode, hasCode, isZoodeckError } from '../../model/errors';
import type { Acl, Permission } from '../../model/znode';
import type { WriteOp, ZooKeeper } from '../../zk';
import { counterStepOps } from './bulk-plan';

export const PROBES_AT_ONCE = 100;

/** The node whose ACL decides. `acl` is undefined if it cannot be read. */
interface DecidingNode {
  path: string;
  acl?: Acl | undefined;
}

/** No node has two versions, so a transaction that ends in these is always refused. */
const ALWAYS_FAILING_CHECKS: WriteOp[] = [0, 1].map((version) => ({ type: 'check', path: '/', version }));

export function allowsAnyone(acl: Acl, permission: Permission): boolean {
  return acl.some(({ scheme, permissions }) => scheme === 'world' && permissions.includes(permission));
}

/** A transaction cannot change an ACL, so this cannot be probed and is judged from the ACL alone. */
export function mayChangeAcl(acl: Acl): boolean {
  return !acl.some(isDigestHidden) && acl.some(({ permissions }) => permissions.includes('admin'));
}

/**
 * Finds out what this client may do, by sending transactions that always fail. Only the server knows all of the
 * client's identities.
 */
export class PermissionProbe {
  readonly #zk: ZooKeeper;
  readonly #pacer: Pacer;
  readonly #answers = new Map<string, Promise<boolean>>();
  readonly #unanswered = new Set<Promise<boolean>>();

  constructor(zk: ZooKeeper, pacer = new Pacer()) {
    this.#zk = zk;
    this.#pacer = pacer;
  }

  /**
   * Asks many questions together, so that the loop which needs the answers does not wait a round trip for each ACL.
   * A question that fails here is asked again there.
   */
  async askAhead<Item>(items: Iterable<Item>, ask: (item: Item) => Promise<unknown> | undefined): Promise<void> {
    await this.#pacer.each(items, (item) => {
      ask(item)?.catch(() => {});
      return this.#unanswered.size >= PROBES_AT_ONCE && Promise.allSettled(this.#unanswered);
    });
    await Promise.allSettled(this.#unanswered);
  }

  /** `decidingNode` is `path` itself for a write, and otherwise its parent. */
  async allow(permission: 'create' | 'write' | 'delete', path: string, decidingNode: DecidingNode): Promise<boolean> {
    const type = permission === 'write' ? 'setData' : permission;
    return this.#ask([permission], decidingNode, [{ type, path, data: null }]);
  }

  /** Whether it may create a child and delete it again. */
  allowTemporaryChild(parent: DecidingNode): Promise<boolean> {
    return this.#ask(['create', 'delete'], parent, counterStepOps(parent.path));
  }

  /** Whether a node that cannot be read has no children. Only a client that may delete it is told. */
  async isLeaf(path: string): Promise<boolean> {
    return (await this.#errorCodeOf([{ type: 'delete', path }])) === undefined;
  }

  /** Whether the servers can create such a node. They say so before they look at its path. */
  supports(kind: 'container' | 'ttl'): Promise<boolean> {
    const options = kind === 'ttl' ? { ttl: 1 } : { mode: kind };
    const answer =
      this.#answers.get(kind) ??
      this.#errorCodeOf([{ type: 'create', path: '/.zoodeck-probe', data: null, ...options }]).then(
        (code) => code !== 'TTL_DISABLED',
        (error: unknown) => (hasCode(error, 'SERVER_TOO_OLD', 'TTL_DISABLED') ? false : Promise.reject(error)),
      );
    this.#answers.set(kind, answer);
    return answer;
  }

  async #ask(permissions: Permission[], { path, acl }: DecidingNode, ops: WriteOp[]): Promise<boolean> {
    if (acl && permissions.every((permission) => allowsAnyone(acl, permission))) return true;
    const key = JSON.stringify([permissions, acl ?? path]);
    const known = this.#answers.get(key);
    if (known) return known;
    const answer = this.#errorCodeOf(ops).then((code) => code !== 'NO_AUTH');
    this.#answers.set(key, answer);
    this.#unanswered.add(answer);
    try {
      return await answer;
    } catch (error) {
      this.#answers.delete(key);
      throw error;
    } finally {
      this.#unanswered.delete(answer);
    }
  }

  #errorCodeOf(ops: WriteOp[]): Promise<ErrorCode | undefined> {
    return this.#zk.multi([...ops, ...ALWAYS_FAILING_CHECKS]).then(
      () => undefined,
      (error: unknown) => {
        if (!isZoodeckError(error) || !('index' in error.details)) throw error;
        return Number(error.details.index) < ops.length ? error.code : undefined;
      },
    );
  }
}
