/** What the History tab shows of a node in a pinned subtree. */
import { setTimeout as sleep } from 'node:timers/promises';
import { maySee, type UserRights } from '@/lib/model/access';
import type { PinnedSubtree } from '@/lib/model/activity/entry';
import {
  type OpenedPinnedChange,
  type PinnedChange,
  type PinnedNodeHistory,
  type PinnedState,
  UNRESTORABLE_REASONS,
} from '@/lib/model/activity/pin-history';
import { ignore, ZoodeckError } from '@/lib/model/errors';
import { isWithin } from '@/lib/model/paths';
import type { ShownVersion, VersionPair } from '@/lib/model/version-pair';
import type { StoredVersion } from '@/server/store/pin-versions/version-row';
import { findDeleteBurst } from './delete-burst';
import { holdsAt, isHiddenFrom, type PinContext, pinWithHistory } from './kept-subtree';
import { isRestorable, whyUnrestorable } from './version-finder';

export interface PinnedChangeId {
  path: string;
  history: number;
  id: number;
}

const FIRST_READING = { waitMs: 30_000, pollMs: 50 };

/** Of the pins that `path` lies within, the one that is still followed and whose versions reach back furthest. */
export async function pinOver({ connections, store }: PinContext, path: string): Promise<PinnedSubtree | undefined> {
  const rank = ({ history }: PinnedSubtree) => (history ? Number(history.isStopped) : 2);
  return (await store.pins.list(connections.settings.id))
    .filter((pin) => isWithin(path, pin.path))
    .sort((a, b) => rank(a) - rank(b) || (a.history?.since ?? 0) - (b.history?.since ?? 0))[0];
}

/** The recorder may be another dashboard, so this asks the store. If it is slow, the pin stands all the same. */
export async function waitForFirstReading({ connections, store }: PinContext, path: string): Promise<void> {
  const pin = (await store.pins.list(connections.settings.id)).find((one) => one.path === path);
  for (let waited = 0; pin?.history && waited < FIRST_READING.waitMs; waited += FIRST_READING.pollMs) {
    const now = (await store.pins.list(connections.settings.id)).find(({ id }) => id === pin.id)?.history;
    if (!now || now.isStopped) return;
    if (now.stoppedAt === null && (await store.pinWriter.lastReading(now.id)) > 0) return;
    await sleep(FIRST_READING.pollMs);
  }
}

export async function readNodeHistory(context: PinContext, path: string): Promise<PinnedNodeHistory> {
  const pin = await pinOver(context, path);
  const versions = pin?.history ? await context.store.pinVersions.versionsOf(pin.history.id, path) : [];
  return { pin: pin ? { path: pin.path, history: pin.history } : null, changes: versions.map(changeOf) };
}

/** The nodes at and below `path` that the pin could not bring back, if they were deleted now. */
export async function countUnrestorable(context: PinContext, path: string, history: number) {
  const pin = await pinWithHistory(context, history, path).catch(ignore('PIN_VERSION_GONE'));
  const groups = pin ? await context.store.pinVersions.countCurrent(history, path) : [];
  return UNRESTORABLE_REASONS.map((reason) => ({
    reason,
    count: groups.reduce((sum, group) => sum + (whyUnrestorable(group) === reason ? group.nodes : 0), 0),
  })).filter(({ count }) => count > 0);
}

/** The data is not masked yet. */
export async function readVersionPair(context: PinContext, id: PinnedChangeId, rights: UserRights) {
  return pairOf(context, await findVersion(context, id), rights);
}

/** The data is not masked yet. */
export async function openChange(
  context: PinContext,
  id: PinnedChangeId,
  rights: UserRights,
): Promise<OpenedPinnedChange> {
  const found = await findVersion(context, id);
  const { pin, version, previous } = found;
  const { history, reading, type } = version;
  const { pinVersions } = context.store;
  const { first = Number.POSITIVE_INFINITY } = (await pinVersions.keptReadings(history)) ?? {};
  function stateOf(one: StoredVersion | undefined, at: number): PinnedState | undefined {
    // A version that has held for long is older than the first state that is still whole.
    const kept = Math.max(at, first);
    return one && isRestorable(one) && holdsAt(one, kept) ? { history, reading: kept } : undefined;
  }
  const mayRestore = (root: string) => isWithin(root, pin.path) && maySee(rights, root);
  const burst = type === 'delete' ? await findDeleteBurst(pinVersions, version, mayRestore) : undefined;
  const hasPinBefore = reading > first && mayRestore(pin.path);
  return {
    versions: await pairOf(context, found, rights),
    states: { before: stateOf(previous, reading - 1), after: stateOf(version, reading) },
    burst: burst && burst.state.reading >= first ? burst : undefined,
    pinBefore: hasPinBefore ? { root: pin.path, state: { history, reading: reading - 1 } } : undefined,
  };
}

type FoundVersion = Awaited<ReturnType<typeof findVersion>>;

async function findVersion(context: PinContext, { path, history, id }: PinnedChangeId) {
  const pin = await pinWithHistory(context, history, path);
  const all = await context.store.pinVersions.versionsOf(history, path);
  const index = all.findIndex((version) => version.id === id);
  const version = all[index];
  if (!version) throw new ZoodeckError('PIN_VERSION_GONE', {});
  return { pin, version, previous: all[index + 1], all };
}

async function pairOf({ store }: PinContext, found: FoundVersion, rights: UserRights): Promise<VersionPair> {
  const { version, previous, all } = found;
  const values = await store.pinVersions.dataOf(previous ? [version, previous] : [version]);
  function shown(one: StoredVersion | undefined): ShownVersion {
    if (one?.type === 'delete') return { state: 'missing' };
    const data = one && values.get(one.id);
    if (!one || data === undefined) return { state: 'unknown' };
    if (isHiddenFrom(rights, one, all)) return { state: 'denied' };
    return {
      state: 'found',
      data,
      acl: one.acl && [...one.acl],
      ephemeralOwner: one.stat?.ephemeralOwner ?? undefined,
    };
  }
  if (version.type === 'create') return { before: { state: 'missing' }, after: shown(version) };
  return { before: version.type === 'found' ? { state: 'unknown' } : shown(previous), after: shown(version) };
}

function changeOf({ id, type, seenAt, unseenSince, skipped, omitted, user, stat }: StoredVersion): PinnedChange {
  const ownTime = type === 'create' ? stat?.ctime : type === 'setData' ? stat?.mtime : undefined;
  return {
    ...{ id, type, skipped, omitted, user },
    time: ownTime ?? seenAt,
    unseen: unseenSince === null ? undefined : { from: unseenSince, to: seenAt },
    stat: stat && {
      mzxid: stat.mzxid,
      mtime: stat.mtime,
      version: stat.version,
      dataLength: stat.dataLength,
      ephemeralOwner: stat.ephemeralOwner,
    },
  };
}
