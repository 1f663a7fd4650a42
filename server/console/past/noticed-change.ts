/** An entry of the activity log has the time at which the dashboard noticed a change, which is always after it. */
import type { UserRights } from '@/lib/model/access';
import type { ActivityEntry, ActivityEvent } from '@/lib/model/activity/entry';
import type { ActivityFilter } from '@/lib/model/activity/filter';
import type { ChangeType } from '@/lib/model/history';
import { isWithin } from '@/lib/model/paths';
import { groupPath } from '@/lib/sdk/slots/group-znodes';
import { MAX_SKIPPED_MS } from '../activity/change-tracker';
import { storeQueryArguments } from '../activity/use-cases';
import type { RecordsContext } from '../cluster-context';
import type { NoticedChange } from './worker-tasks';

const MAX_EARLIER_ENTRIES = 100;

/** For the events that only one type of change can cause. */
const CAUSES: Partial<Record<ActivityEvent['type'], ChangeType>> = {
  'node.created': 'create',
  'node.deleted': 'delete',
  'config.created': 'create',
  'config.deleted': 'delete',
  'instance.joined': 'create',
  'instance.left': 'delete',
  'lock.released': 'delete',
  'lock.passed': 'delete',
  'lock.forced': 'delete',
  'slot.vacated': 'delete',
  'slot.removed': 'delete',
  'slot.forced': 'delete',
  'standby.joined': 'create',
  'standby.left': 'delete',
  'system.left': 'delete',
};

/** Undefined if the entry has been pruned, or the user may not see it. */
export async function noticedChangeOf(
  id: number,
  context: RecordsContext,
  rights: UserRights,
): Promise<NoticedChange | undefined> {
  const { store, masker, connections } = context;
  const list = async (filter: ActivityFilter) =>
    (await store.activity.list(...storeQueryArguments(filter, context, rights))).entries;
  const [entry] = await list({ before: id + 1, limit: 1 });
  if (entry?.id !== id) return undefined;

  const { kind, event, at, until } = entry;
  const path = masker.pathCipher.decrypt(entry.path);
  const earliest = at - MAX_SKIPPED_MS;
  const filter = { kind, path, from: earliest, before: id, limit: MAX_EARLIER_ENTRIES };
  const earlier = (await list(filter)).filter((other) => other.mayHideMatch || other.path === entry.path);
  const reach = await store.activity.reach(...storeQueryArguments(filter, context, rights));
  const pins = kind === 'node' ? await store.pins.list(connections.settings.id) : [];
  const knownTimes = [
    // Entries with the same time come from the same read.
    ...earlier.map(noticedAt).filter((time) => time < at),
    ...pins.filter((pin) => pin.at < at && isWithin(path, pin.path)).map((pin) => pin.at),
    ...(reach?.limit === 'began' ? [reach.at] : []),
  ];
  const cause = CAUSES[event.type];
  return {
    path: 'prefix' in event && event.prefix === entry.path ? groupPath(path) : path,
    recursive: kind !== 'node',
    types: cause && [cause],
    earliest,
    accountedUntil: until === null ? Math.max(earliest, ...knownTimes) : at,
    noticedAt: noticedAt(entry),
  };
}

const noticedAt = ({ at, until }: ActivityEntry) => until ?? at;
