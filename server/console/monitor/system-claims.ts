/** A system claims its znodes, so that what Zoodeck would guess from their names gives way to what the system knows. */
import { byPath, type MonitoredLock, type MonitoredLocks } from '@/lib/admin/locks/lock-list';
import { meaningOf, type System } from '@/lib/admin/systems/system';
import { combineStops, incrementalFilter, Listeners, memoizeByObject, type Source, type Stop } from '@/lib/live';
import { groupBy, isSameList } from '@/lib/model/arrays';
import { isWithin, pathPrefixes } from '@/lib/model/paths';
import type { SlotGroup, SlotGroups } from '@/lib/model/slots';
import type { MonitoredSource } from './monitored-source';

export type IsClaimed = (path: string) => boolean;

/** A root is not claimed, because it often holds other things too. */
export const claimsOf = memoizeByObject((systems: readonly System[]): IsClaimed => {
  const byRoot = groupBy(systems, ({ path }) => path);
  const isClaimedFrom = (root: string, path: string) =>
    root !== path && byRoot.get(root)?.some((system) => meaningOf(system, path));
  return (path) => byRoot.size > 0 && ['/', ...pathPrefixes(path)].some((root) => isClaimedFrom(root, path));
});

/** The systems as they were last read. Other areas go on with these while the systems are unknown. */
export class SystemClaims {
  systems: readonly System[] = [];
  /** Resolves when the first read of the systems has ended, even in an error. */
  readonly firstRead: Promise<void>;
  readonly #listeners = new Listeners<[]>();

  constructor(source: MonitoredSource<readonly System[]>) {
    this.firstRead = new Promise((resolve) => {
      source.onChange((systems = this.systems) => {
        resolve();
        if (systems === this.systems) return;
        this.systems = systems;
        this.#listeners.emit();
      });
    });
  }

  has(path: string): boolean {
    return claimsOf(this.systems)(path);
  }

  onChange(listener: () => void): Stop {
    return this.#listeners.add(listener);
  }
}

/** What the other areas need to know of the systems. */
type Claims = Pick<SystemClaims, 'systems' | 'onChange'>;

/** The locks without the systems' own elections and latches. `roots` are those that `source` follows. */
export function unclaimedLocks(source: Source<MonitoredLocks>, roots: readonly string[], claims: Claims) {
  const overlaps = ({ path }: System) => roots.some((root) => isWithin(root, path) || isWithin(path, root));
  return withoutClaimed(source, claims, overlaps, (isClaimed) => {
    const keptLocks = incrementalFilter((lock: MonitoredLock) => !isClaimed(lock.path), byPath);
    const keptPaths = memoizeByObject((paths: readonly string[]) => paths.filter((path) => !isClaimed(path)));
    return async ({ locks, denied, otherEphemerals, countersNearOverflow }) => ({
      locks: await keptLocks(locks),
      denied: keptPaths(denied),
      otherEphemerals: keptPaths(otherEphemerals),
      countersNearOverflow: countersNearOverflow.filter(({ path }) => !isClaimed(path)),
    });
  });
}

/** A group with a stored or a configured count is no guess. The others are looked for only directly under `/`. */
export function unclaimedSlotGroups(source: Source<SlotGroups>, claims: Claims) {
  const isAtTop = ({ path }: System) => path === '/';
  return withoutClaimed(source, claims, isAtTop, (isClaimed) => {
    const isSystems = ({ countSource, slots }: SlotGroup) =>
      countSource === 'inferred' && slots.some(({ path }) => isClaimed(path));
    return async (groups) => groups.filter((group) => !isSystems(group));
  });
}

/** Only a change in a system that `isRelevant` costs anything. */
function withoutClaimed<State>(
  source: Source<State>,
  claims: Claims,
  isRelevant: (system: System) => boolean,
  filterFor: (isClaimed: IsClaimed) => (state: State) => Promise<State>,
): Source<State> {
  let relevant: readonly System[] = [];
  let filter: ((state: State) => Promise<State>) | undefined;

  function updateFilter(): boolean {
    const systems = claims.systems.filter(isRelevant);
    if (isSameList(relevant, systems)) return false;
    relevant = systems;
    filter = systems.length > 0 ? filterFor(claimsOf(systems)) : undefined;
    return true;
  }

  return {
    watch(invalidate) {
      let isReadable = false;
      updateFilter();
      return combineStops([
        source.watch(() => {
          isReadable = true;
          invalidate();
        }),
        claims.onChange(() => updateFilter() && isReadable && invalidate()),
      ]);
    },
    async read() {
      const state = await source.read();
      return filter ? filter(state) : state;
    },
  };
}
