import { isWithin } from '@/lib/model/paths';
import { compareHexIds, type HexId, type Stat } from '@/lib/model/znode';
import type { WatchEvent } from '@/lib/zk';
import type { OwnTransaction } from '../../own-writes';

/** More of the dashboard's own writes than this are not put down to their users. */
const MAX_OWN_WRITES = 20_000;

/** What is known of the writes in a pinned subtree, besides what a read shows: how many there were, and who made some. */
export class WriteAccounts {
  /** The writes that a watch has reported and no stored version accounts for. A deletion ends the count. */
  readonly #unread = new Map<string, { count: number; isDeleted: boolean }>();
  /** By zxid, or for what leaves no zxid in a stat, by type and path. Oldest first. */
  readonly #own = new Map<string, OwnWrite>();

  constructor(private readonly root: string) {}

  onEvent({ type, path }: WatchEvent): void {
    if (type === 'armed') this.#unread.clear();
    const writes = this.#unread.get(path);
    if (writes?.isDeleted) return;
    const count = writes?.count ?? 0;
    if (type === 'changed') this.#unread.set(path, { count: count + 1, isDeleted: false });
    if (type === 'deleted') this.#unread.set(path, { count, isDeleted: true });
  }

  onOwnTransaction({ user, zxid, writes }: OwnTransaction): void {
    for (const { type, path } of writes) {
      if (type === 'check' || !isWithin(path, this.root)) continue;
      const key = type === 'delete' || type === 'setAcl' ? `${type} ${path}` : zxid;
      this.#own.delete(key);
      this.#own.set(key, { user, zxid });
    }
    for (const key of this.#own.keys()) {
      if (this.#own.size <= MAX_OWN_WRITES) break;
      this.#own.delete(key);
    }
  }

  /** Notes that a version accounts for so many writes of a node. */
  settleWrites(path: string, count: number): void {
    const writes = this.#unread.get(path);
    if (!writes) return;
    writes.count -= count;
    if (writes.count <= 0) this.#unread.delete(path);
  }

  /** How many writes of a node that has been deleted were never read. */
  takeUnreadWrites(path: string): number {
    const count = this.#unread.get(path)?.count ?? 0;
    this.#unread.delete(path);
    return count;
  }

  /** The user of a create or a write, if it was made in this dashboard. */
  userOf(zxid: HexId): string | null {
    return this.#own.get(zxid)?.user ?? null;
  }

  /** The same for the deletion of a node that was last seen with this stat, or for a change of its ACL. */
  takeUser(type: 'delete' | 'setAcl', path: string, before: Stat | null): string | null {
    const own = this.#own.get(`${type} ${path}`);
    this.#own.delete(`${type} ${path}`);
    return own && before && compareHexIds(own.zxid, before.mzxid) > 0 ? own.user : null;
  }
}

interface OwnWrite {
  user: string;
  zxid: HexId;
}
