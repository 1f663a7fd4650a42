import { watchNodeAndAcl } from '@/lib/admin/tree/watch-node-and-acl';
import type { Source, Stop } from '@/lib/live';
import type { ClusterTrees } from '../cluster-connections';
import type { PathCipher } from '../secrets/path-cipher';
import { ChildListReader } from './child-list-reader';
import type { ChildListing } from './child-listing';

/** A list outlives its last viewer by this long, so that a new filter or a reload does not read it again. */
const LINGER_MS = 3000;
/** While a list keeps changing, the pause between reads is this many times the last read, which limits the load of a huge one. */
const COOLDOWN_FACTOR = 3;
const MAX_COOLDOWN_MS = 5000;

/** The children of one node, read once for all its pages and viewers. */
class SharedChildList {
  readonly #viewers = new Set<() => void>();
  readonly #reader: ChildListReader;
  readonly #stopWatching: Stop;
  #linger: NodeJS.Timeout | undefined;
  #cooldown: NodeJS.Timeout | undefined;
  #reading: Promise<ChildListing> | undefined;
  #armed = false;
  #changed = false;
  #busy = false;

  constructor(
    connections: ClusterTrees,
    pathCipher: PathCipher,
    path: string,
    private readonly onUnused: () => void,
  ) {
    this.#reader = new ChildListReader(connections, pathCipher, path);
    const onEvent = (type: string) => {
      if (type === 'changed') return;
      if (type !== 'children') this.#reader.stopFollowing();
      this.#armed = true;
      this.#changed = true;
      if (!this.#busy) this.#notify();
    };
    this.#stopWatching = watchNodeAndAcl(connections.treeConnection, path, onEvent, connections.aclRechecks);
  }

  watch(invalidate: () => void): Stop {
    clearTimeout(this.#linger);
    this.#viewers.add(invalidate);
    if (this.#armed) invalidate();
    return () => {
      if (!this.#viewers.delete(invalidate) || this.#viewers.size > 0) return;
      this.#linger = setTimeout(() => this.#close(), LINGER_MS).unref();
    };
  }

  read(): Promise<ChildListing> {
    this.#reading ??= this.#readWithCooldown();
    return this.#reading;
  }

  #notify() {
    this.#changed = false;
    this.#reading = undefined;
    for (const invalidate of this.#viewers) invalidate();
  }

  async #readWithCooldown(): Promise<ChildListing> {
    const started = performance.now();
    clearTimeout(this.#cooldown);
    this.#busy = true;
    let cooldownMs = 0;
    try {
      const listing = await this.#reader.read();
      cooldownMs = Math.min((performance.now() - started) * COOLDOWN_FACTOR, MAX_COOLDOWN_MS);
      return listing;
    } catch (error) {
      this.#reading = undefined;
      throw error;
    } finally {
      this.#cooldown = setTimeout(() => {
        this.#busy = false;
        if (this.#changed) this.#notify();
      }, cooldownMs).unref();
    }
  }

  #close() {
    clearTimeout(this.#cooldown);
    this.#stopWatching();
    this.#reader.close();
    this.onUnused();
  }
}

/** The child lists of one cluster that somebody is viewing. */
export class ChildLists {
  readonly #byPath = new Map<string, SharedChildList>();

  constructor(
    private readonly connections: ClusterTrees,
    private readonly pathCipher: PathCipher,
  ) {}

  /** The list is kept from `watch` on, and may be read only while it is watched. */
  source(path: string): Source<ChildListing> {
    return { watch: (invalidate) => this.#listAt(path).watch(invalidate), read: () => this.#listAt(path).read() };
  }

  #listAt(path: string): SharedChildList {
    const list =
      this.#byPath.get(path) ??
      new SharedChildList(this.connections, this.pathCipher, path, () => this.#byPath.delete(path));
    this.#byPath.set(path, list);
    return list;
  }
}
