import { z } from 'zod';
import { OMISSIONS, PINNED_VERSION_TYPES, UNRESTORABLE_REASONS } from '@/lib/model/activity/pin-history';
import { nodePathSchema } from '@/lib/model/input-schemas';
import { defineQuery, defineTopic, REVEALS_SECRETS } from '../../define-use-case';
import { maskedVersionsSchema, maskVersions, revealedVersionsSchema, revealVersions } from '../../history/version-pair';
import { field } from '../../schemas/fields';
import { pinSchema } from '../output-schemas';
import { countUnrestorable, openChange, readNodeHistory, readVersionPair } from './node-versions';

const pathInput = z.object({ path: nodePathSchema });
const changeInput = pathInput.extend({ history: z.int(), id: z.int() });

const changeSchema = z.object({
  id: z.number(),
  type: z.enum(PINNED_VERSION_TYPES),
  time: z.number(),
  unseen: z.object({ from: z.number(), to: z.number() }).optional(),
  skipped: z.number(),
  omitted: z.enum(OMISSIONS).nullable(),
  user: field.text.nullable(),
  stat: z
    .object({
      mzxid: field.name,
      mtime: z.number(),
      version: z.number(),
      dataLength: z.number(),
      ephemeralOwner: field.name.nullable(),
    })
    .nullable(),
});

const stateSchema = z.object({ history: z.number(), reading: z.number() });

const openedChangeSchema = z.object({
  versions: maskedVersionsSchema,
  states: z.object({ before: stateSchema.optional(), after: stateSchema.optional() }),
  burst: z.object({ root: field.path, isRootDeleted: z.boolean(), count: z.number(), state: stateSchema }).optional(),
  pinBefore: z.object({ root: field.path, state: stateSchema }).optional(),
});

export const pinHistoryUseCases = {
  'pinHistory.node': defineTopic({
    input: pathInput,
    output: z.object({ pin: pinSchema.pick({ path: true, history: true }).nullable(), changes: z.array(changeSchema) }),
    paths: ({ path }) => [path],
    source: ({ path }, context) => context.activity.source(() => readNodeHistory(context, path)),
  }),

  'pinHistory.unrestorable': defineTopic({
    input: pathInput.extend({ history: z.int() }),
    output: z.array(z.object({ reason: z.enum(UNRESTORABLE_REASONS), count: z.number() })),
    paths: ({ path }) => [path],
    source: ({ path, history }, context) => context.activity.source(() => countUnrestorable(context, path, history)),
  }),

  'pinHistory.change': defineQuery({
    needs: 'records',
    input: changeInput,
    output: openedChangeSchema,
    paths: ({ path }) => [path],
    async run(id, context, { rights }) {
      const opened = await openChange(context, id, rights);
      return { ...opened, versions: await maskVersions(context, id.path, opened.versions, rights) };
    },
  }),

  'pinHistory.reveal': defineQuery({
    needs: 'records',
    ...REVEALS_SECRETS,
    description: {
      done: 'Revealed the secrets in a kept version of a pinned node',
      asked: 'reveal the secrets in a kept version of a pinned node',
      zh: '查看固定节点历史版本中的机密',
    },
    input: changeInput,
    output: revealedVersionsSchema,
    paths: ({ path }) => [path],
    run: async (id, context, { rights }) =>
      revealVersions(context, id.path, await readVersionPair(context, id, rights), rights),
  }),
};
