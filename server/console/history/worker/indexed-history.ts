import { lru } from 'tiny-lru';
import { formatInstant } from '@/lib/admin/history/instant';
import { type OpenedTree, openTreeAt } from '@/lib/admin/history/open-history';
import type { History, PastTree } from '@/lib/admin/history/types';
import { hasRole, type UserRights } from '@/lib/model/access';
import { type ErrorInfo, hasCode } from '@/lib/model/errors';
import type { Instant } from '@/lib/model/history';
import type { IndexSettings } from './protocol';

/** What a task in the worker is given. It knows no access checks, so answer a user through `VisibleHistory`. */
export type IndexedHistory = History & { trees: PastTrees };

/** Each holds a snapshot in memory. Two let a user compare them. */
const OLD_TREES = { count: 2, keptMs: 60_000 };

interface OldTree {
  /** The instants that it was asked for by. */
  keys: Set<string>;
  opened: OpenedTree;
  expiry: NodeJS.Timeout;
}

/** The trees of an index, and those from before it. */
export class PastTrees {
  #old: OldTree[] = [];
  /** Finding that an instant is not covered takes a pass over all the files, and a page asks again every second. */
  readonly #refusals = lru<{ error: unknown }>(100, OLD_TREES.keptMs);
  /** The zxids of the old trees that an admin has asked for, which later tasks name without the rights. */
  readonly #admitted = lru<true>(100);
  #mismatch: ErrorInfo | undefined;

  constructor(
    private readonly history: History,
    private readonly settings: IndexSettings,
  ) {}

  /**
   * As `History.treeAt`. With the rights of an admin, it also reads an instant that is older than the index, which takes
   * as long as loading a snapshot. Anyone else could see nothing of such a tree.
   */
  at(instant?: Instant, rights?: UserRights): PastTree {
    try {
      return this.history.treeAt(instant);
    } catch (error) {
      const mayBeOlder = instant && hasCode(error, 'HISTORY_NOT_COVERED') && this.#isOlderThanIndex(instant);
      if (!mayBeOlder || !(rights ? hasRole(rights, 'admin') : this.#admitted.has(formatInstant(instant)))) throw error;
      return this.#openOld(instant);
    }
  }

  /** Compares the tree with ZooKeeper's digest. A mismatch joins `notes` for as long as this index lasts. */
  checkDigest(tree: PastTree): void {
    if (tree.checkDigest() === 'differs')
      this.#mismatch = { code: 'HISTORY_DIGEST_DIFFERS', details: { zxid: tree.position.zxid } };
  }

  /** What every answer should show, and with `tree`, what an answer from that tree should. */
  notes(tree?: PastTree): ErrorInfo[] {
    const mismatch = this.#mismatch ? [this.#mismatch] : [];
    const old = this.#old.find(({ opened }) => opened.tree === tree);
    if (!old) return [...mismatch, ...(tree?.notes ?? []), ...this.history.coverage().notes];
    return [...mismatch, ...old.opened.notes.filter(({ code }) => code !== 'HISTORY_DIGEST_DIFFERS')];
  }

  close(): void {
    for (const old of this.#old) this.#drop(old);
  }

  #isOlderThanIndex(instant: Instant): boolean {
    const { trees, notes } = this.history.coverage();
    if (!notes.some(({ code }) => code === 'HISTORY_OLDEST_LEFT_OUT')) return false;
    const first = trees[0]?.from;
    return !first || ('zxid' in instant ? BigInt(instant.zxid) < BigInt(first.zxid) : instant.time < first.time);
  }

  #openOld(instant: Instant): PastTree {
    const key = formatInstant(instant);
    const old = this.#old.find(({ keys }) => keys.has(key)) ?? this.#load(instant, key);
    this.#old = [old, ...this.#old.filter((other) => other !== old)];
    old.expiry.refresh();
    return old.opened.tree;
  }

  #load(instant: Instant, key: string): OldTree {
    const refusal = this.#refusals.get(key);
    if (refusal) throw refusal.error;
    for (const old of this.#old.slice(OLD_TREES.count - 1)) this.#drop(old);
    try {
      const opened = openTreeAt(this.settings.folders, instant, { chroot: this.settings.chroot, ignoreDigest: true });
      const expiry = setTimeout(() => this.#drop(old), OLD_TREES.keptMs);
      const old: OldTree = { keys: new Set([key, opened.tree.position.zxid]), opened, expiry };
      this.#admitted.set(opened.tree.position.zxid, true);
      this.checkDigest(opened.tree);
      return old;
    } catch (error) {
      this.#refusals.set(key, { error });
      throw error;
    }
  }

  #drop(old: OldTree): void {
    clearTimeout(old.expiry);
    old.opened.close();
    this.#old = this.#old.filter((other) => other !== old);
  }
}
