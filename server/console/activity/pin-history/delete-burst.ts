/** A recursive delete takes many transactions and ends with its root, so the state just before that has lost the rest. */
import type { PinnedDeleteBurst } from '@/lib/model/activity/pin-history';
import { pathPrefixes } from '@/lib/model/paths';
import type { PinVersionStore } from '@/server/store/pin-versions/queries';
import type { StoredVersion } from '@/server/store/pin-versions/version-row';

/** Deletions that are further apart than this are not taken for one recursive delete. */
const MAX_DELETE_PAUSE_MS = 10_000;

/** The burst that `deletion` is part of, with the highest root that `mayBeRoot` allows. A lone delete has none. */
export async function findDeleteBurst(
  store: PinVersionStore,
  deletion: StoredVersion,
  mayBeRoot: (path: string) => boolean,
): Promise<PinnedDeleteBurst | undefined> {
  const { history, path, reading } = deletion;
  for (const root of pathPrefixes(path).filter(mayBeRoot)) {
    const ofRoot = await store.versionsOf(history, root);
    const last = root === path ? deletion : ofRoot.findLast((one) => one.type === 'delete' && one.reading >= reading);
    if (!last) continue;
    const { first, count } = await followBack(store, last);
    if (count > 1 && first <= reading) return { root, count, state: { history, reading: first - 1 } };
  }
  return undefined;
}

/** Gives the reading of the first deletion that leads up to this one, and counts the nodes that went. */
async function followBack(store: PinVersionStore, deletion: StoredVersion) {
  const changes: Pick<StoredVersion, 'id' | 'type' | 'reading' | 'seenAt'>[] = [];
  for await (const version of store.versionsWithin(deletion.history, deletion.path)) {
    const { id, type, reading, seenAt, stat } = version;
    // Ephemeral nodes come and go all the time, and are not restored.
    const isLasting = stat !== null && stat.ephemeralOwner === null;
    if (reading <= deletion.reading && isLasting && (type === 'delete' || type === 'create'))
      changes.push({ id, type, reading, seenAt });
  }
  let first: (typeof changes)[number] = deletion;
  let count = 1;
  for (const change of changes.sort((a, b) => b.id - a.id)) {
    const isSameReading = change.reading === first.reading;
    if (!isSameReading && (change.type === 'create' || first.seenAt - change.seenAt > MAX_DELETE_PAUSE_MS)) break;
    if (change.type === 'create' || change.id === deletion.id) continue;
    first = change;
    count++;
  }
  return { first: first.reading, count };
}
