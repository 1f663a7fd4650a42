import { z } from 'zod';
import { withWriteLockGrants } from '@/lib/admin/locks/lock-roots';
import { maySee, subtreesWithRole, type UserRights } from '@/lib/model/access';
import type { ActivityEntry, ActivityPage, SlotHistory } from '@/lib/model/activity/entry';
import { type ActivityFilter, activityFilterSchema } from '@/lib/model/activity/filter';
import { emptyInputSchema, nodePathSchema, pathStringSchema } from '@/lib/model/input-schemas';
import { slotFolderOf } from '@/lib/model/slots';
import type { ClusterContext, RecordsContext } from '../cluster-context';
import { defineCommand, defineQuery, defineTopic } from '../define-use-case';
import { noOutput } from '../schemas/fields';
import { readPinBaseline } from './detectors/pinned-subtrees';
import { activityPageSchema, latestActivitySchema, pinSchema, slotHistorySchema } from './output-schemas';
import { waitForFirstReading } from './pin-history/node-versions';

const pathInput = z.object({ path: nodePathSchema });
const prefixInput = z.object({ prefix: pathStringSchema });
const pathOfGroup = ({ prefix }: { prefix: string }) => [slotFolderOf(prefix)];

const MAX_SLOT_ENTRIES = 500;

export const activityUseCases = {
  'activity.latest': defineTopic({
    input: activityFilterSchema,
    output: latestActivitySchema,
    paths: () => [],
    source(filter, context, rights) {
      const { activity, store } = context;
      const view = storeQueryArguments(filter, context, rights);
      const readPage = store.activity.pageReader(...view);
      return activity.source(async () => ({
        ...(await readPage()),
        reach: await store.activity.reach(...view),
        error: activity.error,
      }));
    },
  }),

  'activity.slots': defineTopic({
    input: prefixInput,
    output: slotHistorySchema,
    paths: pathOfGroup,
    source({ prefix }, context, rights) {
      const filter = { kind: 'slot', path: prefix, limit: MAX_SLOT_ENTRIES } as const;
      const readPage = context.store.activity.pageReader(...storeQueryArguments(filter, context, rights));
      return context.activity.source(async () => slotHistoryOf(prefix, await readPage(), context));
    },
  }),

  'activity.pins': defineTopic({
    input: emptyInputSchema,
    output: z.array(pinSchema),
    paths: () => [],
    source: (_, { activity, connections, store }, rights) =>
      activity.source(async () =>
        (await store.pins.list(connections.settings.id)).filter(({ path }) => maySee(rights, path)),
      ),
  }),

  'activity.older': defineQuery({
    input: activityFilterSchema,
    output: activityPageSchema,
    paths: () => [],
    run: (filter, context, { rights }) => context.store.activity.list(...storeQueryArguments(filter, context, rights)),
  }),

  'activity.pin': defineCommand({
    description: { done: 'Pinned a subtree', asked: 'pin a subtree', zh: '固定子树' },
    input: pathInput.extend({ keepValues: z.boolean().optional() }),
    output: noOutput,
    paths: ({ path }) => [path],
    writes: false,
    async run({ path, keepValues = false }, context, caller) {
      const { connections, store } = context;
      const lastSeen = await readPinBaseline(connections.zk, path, { keepValues });
      await store.pins.add(connections.settings.id, path, caller.name, lastSeen, { keepValues });
      // Whoever pins a subtree before a risky change must be able to count on its old values.
      if (keepValues) await waitForFirstReading(context, path);
    },
  }),

  'activity.forgetVacancies': defineCommand({
    description: {
      done: 'Forgot the vacant slots of a group',
      asked: 'forget the vacant slots of a group',
      zh: '移除槽位组的空缺槽位',
    },
    input: prefixInput,
    output: noOutput,
    paths: pathOfGroup,
    writes: false,
    run: async ({ prefix }, { monitor }) => monitor.forgetVacancies(prefix),
  }),

  'activity.unpin': defineCommand({
    description: { done: 'Unpinned a subtree', asked: 'unpin a subtree', zh: '取消固定子树' },
    input: pathInput,
    output: noOutput,
    paths: ({ path }) => [path],
    writes: false,
    async run({ path }, { connections, store }) {
      await store.pins.remove(connections.settings.id, path);
      await store.pinPruner.deleteUnpinned();
    },
  }),
};

/** The cluster, the filter and the subtrees by which the store is asked. */
export function storeQueryArguments(
  filter: ActivityFilter,
  { connections: { settings }, masker }: RecordsContext,
  rights: UserRights,
) {
  // Entries are stored with their paths encrypted.
  return [
    settings.id,
    { ...filter, path: filter.path && masker.pathCipher.encrypt(filter.path) },
    subtreesWithRole(withWriteLockGrants(rights, settings.configRoots), 'viewer'),
  ] as const;
}

async function slotHistoryOf(
  prefix: string,
  { entries, hasOlder }: ActivityPage,
  { connections, store }: ClusterContext,
): Promise<SlotHistory> {
  const knownSince = hasOlder ? entries.at(-1)?.at : (await store.recorder.current(connections.settings.id))?.firstAt;
  // Another group's prefix may begin with this one. A gap, or a storm of all slots, is about `/`.
  const isOwn = ({ path, event }: ActivityEntry) =>
    path === '/' || ('prefix' in event ? event.prefix : path) === prefix;
  return { entries: entries.filter(isOwn), knownSince: knownSince ?? null };
}
