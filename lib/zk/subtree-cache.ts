import { combineStops, Pacer, type Source, type Stop } from '../live';
import { chunksOf } from '../model/arrays';
import { joinPath, parentOf } from '../model/paths';
import type { Stat } from '../model/znode';
import { type MultiReader, nodesByPath, readMany, readNodes } from './batched-reads';
import { startRechecks } from './rechecks';
import { readStats } from './stat-reads';
import type { NodeContent, SubtreeScope, TreeWatcher, WatchEvent } from './types';
import { type DeniedNode, isInScope, type WalkedStat, walk, walkStats } from './walk';

export type CachedNode = NodeContent | DeniedNode;
export type CachedSubtree = ReadonlyMap<string, CachedNode>;

export interface SubtreeCacheOptions extends SubtreeScope {
  /** Whether to keep a node's data. Where not, `data` is null and the stat is still kept. */
  wantsData?: ((path: string) => boolean) | undefined;
  /** Data is not even fetched, and `data` is always null. */
  statsOnly?: boolean | undefined;
  /**
   * Called during a read for each node that differs from the cached one, with its data even if that is not kept, and
   * without a node for each that has gone. A parent differs when its children have changed.
   */
  onChange?: ((path: string, node: CachedNode | undefined) => void) | undefined;
  /**
   * No watch reports a change of ACL. With this, a fixed number of nodes is read again every so many milliseconds, in
   * turn, so the cost is the same for a subtree of any size.
   */
  recheckMs?: number | undefined;
}

/** A backlog longer than this and than a quarter of the cache is dropped for one full read, which saves memory. */
const MAX_BACKLOG = 10_000;
const PATCHED_AT_ONCE = 500;
/** A subtree that changes during this many rounds in a row is shown as far as it has been read. */
const MAX_ROUNDS = 4;

/**
 * A subtree by path, kept current by one recursive watch: read in full on `armed`, and after that only the paths that
 * events name. The root need not exist. So that a read costs only its changes, the next read changes the map in place.
 * A node that has not changed stays the same object.
 */
export class SubtreeCache implements Source<CachedSubtree> {
  readonly #zk: MultiReader & TreeWatcher;
  readonly #root: string;
  readonly #options: SubtreeCacheOptions;
  readonly #nodes = new Map<string, CachedNode>();
  readonly #children = new Map<string, Set<string>>();
  readonly #denied = new Set<string>();
  /** The paths to read again. Undefined means all of them. */
  #dirty: Set<string> | undefined;
  #watchers = 0;
  #lastRead: Promise<unknown> = Promise.resolve();

  constructor(zk: MultiReader & TreeWatcher, root: string, options: SubtreeCacheOptions = {}) {
    this.#zk = zk;
    this.#root = root;
    this.#options = options;
  }

  watch(invalidate: () => void): Stop {
    const { depth, descend } = this.#options;
    const stop = combineStops([
      this.#zk.watch(this.#root, (event) => this.#markDirty(event) && invalidate(), {
        recursive: true,
        depth,
        descend,
      }),
      this.#startRechecks(invalidate),
    ]);
    let watching = true;
    this.#watchers++;
    return () => {
      stop();
      if (watching && --this.#watchers === 0) this.#dirty = undefined;
      watching = false;
    };
  }

  read(): Promise<CachedSubtree> {
    const reading = this.#lastRead.then(() => this.#refresh());
    this.#lastRead = reading.catch(() => {
      this.#dirty = undefined;
    });
    return reading;
  }

  /** The node as it was last read. */
  get(path: string): CachedNode | undefined {
    return this.#nodes.get(path);
  }

  /** The paths of its children, as they were last read. */
  childrenOf(path: string): Iterable<string> {
    return this.#children.get(path) ?? [];
  }

  /** Makes the next read read these nodes again, as after a change of ACL, which no watch reports. */
  recheck(paths: readonly string[]): void {
    for (const path of paths) this.#dirty?.add(path);
  }

  /** The paths that may have changed since they were read. Undefined means all of them. */
  get outdatedPaths(): ReadonlySet<string> | undefined {
    return this.#dirty;
  }

  /** Returns whether the event touches anything in scope. */
  #markDirty({ type, path }: WatchEvent): boolean {
    if (type === 'armed') {
      this.#dirty = undefined;
      return true;
    }
    // A child's coming or going also changes its parent's stat.
    const parent = parentOf(path);
    const touched = type === 'changed' || path === this.#root ? [path] : [parent, path];
    // Most events name a node with cached siblings, and deciding the scope is slow.
    const inScope = this.#children.has(parent) ? touched : touched.filter((candidate) => this.#isInScope(candidate));
    for (const dirtyPath of inScope) this.#dirty?.add(dirtyPath);
    if (this.#dirty && this.#dirty.size > Math.max(MAX_BACKLOG, this.#nodes.size / 4)) this.#dirty = undefined;
    return inScope.length > 0;
  }

  #isInScope(path: string): boolean {
    return isInScope(this.#root, this.#options, path);
  }

  /** Parents have turns of their own, because their ACLs can hide the most. */
  #startRechecks(invalidate: () => void): Stop {
    return startRechecks(this.#options.recheckMs, [this.#children, this.#denied, this.#nodes], (paths) => {
      this.recheck(paths);
      if (this.#dirty) invalidate();
    });
  }

  /**
   * A round can see half of a transaction, such as a node gone but not its replacement. Events come before any reply
   * that shows their change, so after a round with no event, the cache is the subtree at one instant.
   */
  async #refresh(): Promise<CachedSubtree> {
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const dirty = this.#dirty;
      this.#dirty = this.#watchers > 0 ? new Set() : undefined;
      await (dirty ? this.#patch(dirty) : this.#reload());
      if (this.#watchers === 0 || this.#dirty?.size === 0) break;
    }
    return this.#nodes;
  }

  async #reload(): Promise<void> {
    const unseen = new Set(this.#nodes.keys());
    for await (const batch of (this.#options.statsOnly ? walkStats : walk)(this.#zk, this.#root, this.#options)) {
      for (const node of batch) {
        unseen.delete(node.path);
        this.#put(node.path, toCachedNode(node));
      }
    }
    await this.#remove([...unseen]);
  }

  async #patch(dirty: Set<string>): Promise<void> {
    // The server withholds the events of a denied node, so its parent's are the only hint.
    for (const path of this.#denied) if (dirty.has(parentOf(path))) dirty.add(path);
    for (let paths = [...dirty]; paths.length > 0; paths = await this.#unreportedChildrenOf(paths)) {
      // Parents come before their children.
      paths.sort((a, b) => a.length - b.length);
      for (const some of chunksOf(paths, PATCHED_AT_ONCE)) await this.#reread(some);
    }
  }

  async #reread(paths: readonly string[]): Promise<void> {
    const found = await (this.#options.statsOnly ? readNodeStats : readNodes)(this.#zk, paths);
    const gone: string[] = [];
    for (const path of paths) {
      const node = found.get(path);
      if (node === undefined || !this.#isReachable(path)) gone.push(path);
      else this.#put(path, node ?? { error: 'NO_AUTH' });
      if (node === null) for (const child of this.childrenOf(path)) gone.push(child);
    }
    await this.#remove(gone);
  }

  /** The children that came or went without an event, because an ACL hid them or their parent. */
  async #unreportedChildrenOf(paths: readonly string[]): Promise<string[]> {
    const listings = paths.flatMap((path) => {
      const node = this.#nodes.get(path);
      const differs = node && 'stat' in node && node.stat.numChildren !== (this.#children.get(path)?.size ?? 0);
      const isUnexplained = differs && this.#dirty?.has(path) === false && this.#isInScope(joinPath(path, 'child'));
      return isUnexplained ? { type: 'children' as const, path, knownSize: node.stat } : [];
    });
    if (listings.length === 0) return [];
    const lists = await readMany(this.#zk, listings);
    return listings.flatMap(({ path: parent }, index) => {
      const list = lists[index];
      const listed = new Set(list && 'children' in list ? list.children.map((name) => joinPath(parent, name)) : []);
      const gone = [...this.childrenOf(parent)].filter((path) => !listed.delete(path));
      return [...gone, ...listed];
    });
  }

  /** Events also name the readable children of a denied node, which a full read could not find. */
  #isReachable(path: string): boolean {
    return path === this.#root || (this.#nodes.has(parentOf(path)) && !this.#denied.has(parentOf(path)));
  }

  #put(path: string, node: CachedNode): void {
    const known = this.#nodes.get(path);
    if (known && isSameNode(known, node)) return;
    if ('error' in node) this.#denied.add(path);
    else this.#denied.delete(path);
    const keepsData = 'error' in node || (this.#options.wantsData?.(path) ?? true);
    this.#nodes.set(path, keepsData ? node : { data: null, stat: node.stat });
    if (!known && path !== this.#root) {
      const parent = parentOf(path);
      const siblings = this.#children.get(parent);
      if (siblings) siblings.add(path);
      else this.#children.set(parent, new Set([path]));
    }
    this.#options.onChange?.(path, node);
  }

  /** With all that lies below them, which it adds to `paths`. */
  async #remove(paths: string[]): Promise<void> {
    await new Pacer().each(paths, (path) => {
      if (!this.#nodes.delete(path)) return;
      for (const child of this.childrenOf(path)) paths.push(child);
      this.#children.delete(path);
      this.#denied.delete(path);
      const parent = parentOf(path);
      const siblings = this.#children.get(parent);
      if (siblings?.delete(path) && siblings.size === 0) this.#children.delete(parent);
      this.#options.onChange?.(path, undefined);
    });
  }
}

function toCachedNode(node: WalkedStat & { data?: Buffer | null }): CachedNode {
  return 'error' in node ? { error: node.error } : { data: node.data ?? null, stat: node.stat };
}

/** Like `readNodes`, without the data. */
async function readNodeStats(zk: MultiReader, paths: readonly string[]): Promise<Map<string, NodeContent | null>> {
  const results = await readStats(
    zk,
    paths.map((path) => ({ path })),
  );
  return nodesByPath(
    paths,
    results.map((result) => ('stat' in result ? { data: null, stat: result.stat } : result)),
  );
}

function isSameNode(one: CachedNode, other: CachedNode): boolean {
  if ('error' in one || 'error' in other) return 'error' in one && 'error' in other;
  return (Object.keys(one.stat) as (keyof Stat)[]).every((field) => one.stat[field] === other.stat[field]);
}
