/** A recursive delete takes many transactions, from the leaves up, so the state before one of them may have lost the rest. */
import type { PinnedDeleteBurst } from '@/lib/model/activity/pin-history';
import { groupBy } from '@/lib/model/arrays';
import { parentOf, pathPrefixes } from '@/lib/model/paths';
import type { PinVersionStore } from '@/server/store/pin-versions/queries';
import type { StoredVersion } from '@/server/store/pin-versions/version-row';

/** Deletions that are further apart than this are not taken for one recursive delete. */
const MAX_PAUSE_MS = 10_000;

type Step = Pick<StoredVersion, 'id' | 'path' | 'type' | 'reading' | 'seenAt'>;

/**
 * The burst that `deletion` is part of: that of the highest node which went with it, or else the one among its
 * siblings. A lone delete has none.
 */
export async function findDeleteBurst(
  store: PinVersionStore,
  deletion: StoredVersion,
  mayBeRoot: (path: string) => boolean,
): Promise<PinnedDeleteBurst | undefined> {
  const { history, path, reading } = deletion;
  for (const root of pathPrefixes(path).filter(mayBeRoot)) {
    const versions = await store.versionsOf(history, root);
    if (!versions.some((version) => version.type === 'delete' && version.reading >= reading)) continue;
    const burst = await burstWithin(store, root, deletion);
    if (burst?.isRootDeleted) return burst;
  }
  return mayBeRoot(parentOf(path)) ? burstWithin(store, parentOf(path), deletion) : undefined;
}

async function burstWithin(
  store: PinVersionStore,
  root: string,
  deletion: StoredVersion,
): Promise<PinnedDeleteBurst | undefined> {
  const { history } = deletion;
  const steps: Step[] = [];
  for await (const { id, path, type, reading, seenAt, stat } of store.versionsWithin(history, root)) {
    // Ephemeral nodes come and go all the time, and are not restored.
    const isLasting = stat !== null && stat.ephemeralOwner === null;
    if (isLasting && (type === 'delete' || type === 'create')) steps.push({ id, path, type, reading, seenAt });
  }
  const index = steps.sort((a, b) => a.id - b.id).findIndex(({ id }) => id === deletion.id);
  if (index < 0) return undefined;
  const earlier = deletionsNextTo(deletion, steps.slice(0, index).reverse());
  const deletions = [...earlier, deletion, ...deletionsNextTo(deletion, steps.slice(index + 1))];
  if (deletions.length === 1) return undefined;
  return {
    root,
    isRootDeleted: deletions.some(({ path }) => path === root),
    count: deletions.length,
    state: { history, reading: (earlier.at(-1) ?? deletion).reading - 1 },
  };
}

/** Follows `steps` away from `start`, until a pause or a create. It takes a reading whole, since its order is unknown. */
function deletionsNextTo(start: Step, steps: readonly Step[]): Step[] {
  const deletions: Step[] = [];
  const paths = new Set([start.path]);
  for (const together of groupBy(steps, ({ reading }) => `${reading}`).values()) {
    const { reading, seenAt } = together[0] ?? start;
    const isOwn = reading === start.reading;
    const created = isOwn ? [] : together.filter(({ type }) => type === 'create');
    const isAfterPause = !isOwn && Math.abs(seenAt - (deletions.at(-1) ?? start).seenAt) > MAX_PAUSE_MS;
    // Going back past a node's creation would lose it.
    if (isAfterPause || (reading < start.reading && created.some(({ path }) => paths.has(path)))) break;
    for (const step of together.filter(({ type }) => type === 'delete')) {
      deletions.push(step);
      paths.add(step.path);
    }
    if (created.length > 0) break;
  }
  return deletions;
}
