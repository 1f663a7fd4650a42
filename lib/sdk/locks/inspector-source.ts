import type { Hold, WatchedContender, WatchedLocks } from '../../model/lock-view';
import { type Contender, parseContender } from '../../model/locks';
import { nameOf, parentOf } from '../../model/paths';
import { type CachedNode, type Connection, type Source, type Subtree, SubtreeCache } from '../../zk';
import { tokenOf } from '../lease/lease';
import { type Child, childOf, describeLock, mayBeLive } from './describe';
import { joinSemaphores } from './semaphores';

/** The locks in use at or below `roots`, live, with the time at which each holder got its lock. It writes nothing. */
export function locksSource(zk: Connection, roots: readonly string[]): Source<WatchedLocks> {
  const wantsData = (path: string) => parseContender(nameOf(path)) !== undefined;
  const caches = roots.map((root) => new SubtreeCache(zk, root, { wantsData }));
  const observer = new LockObserver(roots);
  return {
    watch(invalidate) {
      const stops = [zk.onState(() => observer.lookedAway()), ...caches.map((cache) => cache.watch(invalidate))];
      return () => {
        for (const stop of stops) stop();
      };
    },
    async read() {
      try {
        return observer.observe(await Promise.all(caches.map((cache) => cache.read())));
      } catch (error) {
        observer.lookedAway();
        throw error;
      }
    },
  };
}

/** Turns successive states of the subtrees into locks, comparing each with the one before. */
class LockObserver {
  /** So that a change in a long queue decodes one node, and not all of them. */
  readonly #children = new WeakMap<CachedNode, Child>();
  #previous = new Map<string, WatchedContender>();
  #hasSeenAll = false;

  constructor(private readonly roots: readonly string[]) {}

  lookedAway(): void {
    this.#hasSeenAll = false;
  }

  observe(subtrees: readonly Subtree[]): WatchedLocks {
    const directories = new Map<string, Child[]>();
    const denied: string[] = [];
    for (const subtree of subtrees) {
      for (const [path, node] of subtree) {
        const child = this.#children.get(node) ?? childOf(path, 'error' in node ? null : node);
        this.#children.set(node, child);
        const isRoot = this.roots.includes(path);
        if ('error' in node && (isRoot || !child.contender)) denied.push(path);
        if (isRoot) continue;
        const siblings = directories.get(parentOf(path)) ?? [];
        siblings.push(child);
        directories.set(parentOf(path), siblings);
      }
    }

    const wasWaiting = (path: string) => this.#previous.get(path)?.holding === false;
    const inUse = [...directories].filter(([, children]) =>
      children.some(({ contender }) => contender && mayBeLive(contender)),
    );
    const locks = joinSemaphores(inUse.map(([path, children]) => describeLock(path, children, wasWaiting))).map(
      (lock) => ({
        ...lock,
        contenders: lock.contenders.map((contender) => ({ ...contender, hold: this.#holdOf(contender, subtrees) })),
      }),
    );
    this.#previous = new Map(locks.flatMap(({ contenders }) => contenders.map((one) => [one.path, one] as const)));
    this.#hasSeenAll = true;
    return { locks, denied: denied.sort() };
  }

  #holdOf(contender: Contender, subtrees: readonly Subtree[]): Hold | null {
    if (!contender.holding) return null;
    const { path, token, since } = contender;
    const previous = this.#previous.get(path);
    const same = previous?.token === token ? previous : undefined;
    if (same?.hold) return same.hold;
    if (!same && since !== null && (this.#hasSeenAll || neverWaited(contender, subtrees)))
      return { since, exact: true };
    return { since: Date.now(), exact: this.#hasSeenAll };
  }
}

/** It is the first that ever came, or nobody has left its directory since it came. */
function neverWaited({ path, dialect, sequence, token }: Contender, subtrees: readonly Subtree[]): boolean {
  if (sequence === 0 || dialect === 'kazoo-semaphore') return true;
  const directory = subtrees.map((subtree) => subtree.get(parentOf(path))).find(Boolean);
  return directory !== undefined && 'stat' in directory && tokenOf(directory.stat.pzxid) === token;
}
