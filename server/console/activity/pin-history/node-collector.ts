import type { Stop } from '@/lib/live';
import { createAclInterner } from '@/lib/model/acl';
import { type Omission, PIN_HISTORY_LIMITS } from '@/lib/model/activity/pin-history';
import { commonAncestor, isWithin } from '@/lib/model/paths';
import { type Acl, isSameAclVersion, type Stat } from '@/lib/model/znode';
import { type CachedNode, readAcls, type WatchEvent } from '@/lib/zk';
import type { ClusterConnections } from '../../cluster-connections';
import type { PinObserver } from '../detectors/pinned-subtrees';
import type { WriteAccounts } from './write-accounts';

export interface CollectedContent {
  stat: Stat;
  data: Buffer | null;
  omitted: Omission | null;
  acl: Acl | null;
}

export interface CollectedNode {
  seenAt: number;
  /** Undefined if it has gone. */
  content: CollectedContent | 'denied' | undefined;
}

/** What the reads of a subtree have found since the last time that this was taken. */
export interface CollectedNodes {
  nodes: ReadonlyMap<string, CollectedNode>;
  /** The subtree that kept changing during the last read. */
  changing: string | null;
}

/** Holds the newest content and ACL of each changed node of a pinned subtree, until they are taken to be stored. */
export class NodeCollector implements PinObserver {
  #nodes = new Map<string, CollectedNode>();
  #bytes = 0;
  #changing: string | null = null;
  #isBetweenReads = false;
  readonly #acls = new Map<string, { stat: Stat; acl: Acl }>();
  readonly #lackingAcl = new Map<string, CollectedContent>();

  constructor(
    private readonly connections: Pick<ClusterConnections, 'zk' | 'ownWrites'>,
    private readonly root: string,
    private readonly accounts: WriteAccounts,
  ) {}

  watch(recheck: (paths: string[]) => void): Stop {
    return this.connections.ownWrites.onTransaction((transaction) => {
      this.accounts.onOwnTransaction(transaction);
      const changed = transaction.writes.filter(({ type, path }) => type === 'setAcl' && isWithin(path, this.root));
      if (changed.length > 0) recheck(changed.map(({ path }) => path));
    });
  }

  onEvent(event: WatchEvent): void {
    this.accounts.onEvent(event);
  }

  onNode(path: string, node: CachedNode | undefined): void {
    this.#isBetweenReads = false;
    const replaced = this.#nodes.get(path)?.content;
    if (typeof replaced === 'object') this.#bytes -= replaced.data?.length ?? 0;
    this.#lackingAcl.delete(path);
    if (!node || 'error' in node) {
      this.#acls.delete(path);
      this.#nodes.set(path, { seenAt: Date.now(), content: node && 'denied' });
      return;
    }
    const { stat } = node;
    const omitted = omissionOf(stat, this.#bytes);
    const known = this.#acls.get(path);
    const acl = known && isSameAclVersion(known.stat, stat) ? known.acl : null;
    // A copy, since the data may be part of a much larger reply.
    const content = { stat, omitted, acl, data: omitted || !node.data ? null : Buffer.from(node.data) };
    this.#bytes += content.data?.length ?? 0;
    this.#nodes.set(path, { seenAt: Date.now(), content });
    if (!acl) this.#lackingAcl.set(path, content);
  }

  async afterRead(outdatedPaths: ReadonlySet<string> | undefined): Promise<void> {
    this.#changing = outdatedPaths ? (commonAncestor(outdatedPaths) ?? null) : this.root;
    const lacking = [...this.#lackingAcl];
    const results = await readAcls(this.connections.zk, [...this.#lackingAcl.keys()]);
    const intern = createAclInterner();
    for (const [index, [path, content]] of lacking.entries()) {
      const result = results[index];
      if (!result || 'error' in result) continue;
      const acl = intern(result.acl);
      this.#acls.set(path, { stat: result.stat, acl });
      // Data must not be kept under an ACL that it never had.
      const hasSameData = result.stat.mzxid === content.stat.mzxid;
      if (!hasSameData && !isSameAclVersion(result.stat, content.stat)) continue;
      content.acl = acl;
      content.stat = { ...content.stat, aversion: result.stat.aversion };
    }
    this.#lackingAcl.clear();
    this.#isBetweenReads = true;
  }

  /** Undefined during a read, when the nodes are of no single instant. */
  take(): CollectedNodes | undefined {
    if (!this.#isBetweenReads) return undefined;
    const nodes = this.#nodes;
    [this.#nodes, this.#bytes] = [new Map(), 0];
    return { nodes, changing: this.#changing };
  }
}

/** `otherBytes` is the size of the subtree's other values. */
export function omissionOf({ dataLength }: Stat, otherBytes: number): Omission | null {
  if (dataLength > PIN_HISTORY_LIMITS.valueBytes) return 'tooLarge';
  return dataLength > 0 && otherBytes + dataLength > PIN_HISTORY_LIMITS.subtreeBytes ? 'noRoom' : null;
}
