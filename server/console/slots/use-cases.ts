import { z } from 'zod';
import { evictHolder } from '@/lib/admin/tree/node-writes';
import { mapSource } from '@/lib/live';
import { hexIdSchema, pathStringSchema } from '@/lib/model/input-schemas';
import { hasSlot, MAX_SLOTS, slotFolderOf } from '@/lib/model/slots';
import { requestHandover, resizeGroup } from '@/lib/sdk/slots';
import { assertSlotPrefix, groupPath, slotPath } from '@/lib/sdk/slots/group-znodes';
import { defineCommand, defineQuery, defineTopic } from '../define-use-case';
import { visibleSlotGroups } from '../monitor/filter-by-rights';
import { noOutput } from '../schemas/fields';
import { findJavaStandbys } from './java-standbys';
import { slotGroupSchema, unregisteredStandbysSchema } from './output-schemas';

const slotPrefix = pathStringSchema.transform((prefix) => {
  assertSlotPrefix(prefix);
  return prefix;
});

/** One holder of one slot. */
const slotHolderInput = z.object({ prefix: slotPrefix, index: z.int().min(0).lt(MAX_SLOTS), token: hexIdSchema });

export const slotUseCases = {
  /** With `withSlot`, only the group that has a slot at that path. */
  'slots.groups': defineTopic({
    needs: 'tree',
    input: z.object({ withSlot: pathStringSchema.optional() }),
    output: z.array(slotGroupSchema),
    paths: () => [],
    source: ({ withSlot }, { monitor }, rights) =>
      mapSource(monitor.slots, (groups) =>
        visibleSlotGroups(rights, withSlot === undefined ? groups : groups.filter((group) => hasSlot(group, withSlot))),
      ),
  }),

  'slots.unseenStandbys': defineQuery({
    input: z.object({ prefix: slotPrefix }),
    output: unregisteredStandbysSchema,
    paths: ({ prefix }) => [slotFolderOf(prefix)],
    run: ({ prefix }, { connections }) => findJavaStandbys(connections, prefix),
  }),

  'slots.resize': defineCommand({
    description: { done: 'Resized a slot group', asked: 'resize a slot group', zh: '修改槽位组的槽位数' },
    input: z.object({ prefix: slotPrefix, count: z.number(), from: z.int() }),
    output: noOutput,
    paths: ({ prefix }) => [groupPath(prefix)],
    run: ({ prefix, count, from }, { connections }) => resizeGroup(connections.zk, prefix, count, from),
  }),

  'slots.handOver': defineCommand({
    description: {
      done: 'Requested the handover of a slot',
      asked: 'request the handover of a slot',
      zh: '发起槽位移交',
    },
    input: slotHolderInput.extend({ force: z.boolean() }),
    output: noOutput,
    // It writes below the group's node, and ends the slot's.
    paths: ({ prefix, index }) => [slotPath(prefix, index), groupPath(prefix)],
    run: ({ prefix, index, token, force }, { connections, activity }, { name }) =>
      activity.interventions.onSlot('handover', { path: slotPath(prefix, index), token }, name, () =>
        requestHandover(connections.zk, prefix, index, { token, force }),
      ),
  }),

  'slots.evict': defineCommand({
    description: { done: 'Evicted the holder of a slot', asked: 'evict the holder of a slot', zh: '强制释放槽位' },
    input: slotHolderInput,
    output: noOutput,
    role: 'admin',
    paths: ({ prefix, index }) => [slotPath(prefix, index)],
    overwrites: true,
    run({ prefix, index, token }, { connections, activity }, { name }) {
      const path = slotPath(prefix, index);
      return activity.interventions.onSlot('forced', { path, token }, name, () =>
        evictHolder(connections.zk, path, token),
      );
    },
  }),
};
