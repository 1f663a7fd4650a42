import { z } from 'zod';
import type { ChangeFilter } from '@/lib/admin/history/types';
import { pathsToAuthorizeListing, type UserRights } from '@/lib/model/access';
import { CHANGE_TYPES } from '@/lib/model/history';
import type { ChangePage } from '@/lib/model/history-views';
import { hexIdSchema, nodePathSchema } from '@/lib/model/input-schemas';
import type { AuthoredChange } from '@/lib/model/sessions/past-session';
import { readDeletedChildren } from '../../activity/pin-history/deleted-children';
import { isLive, type RecordsContext } from '../../cluster-context';
import { defineQuery, defineTopic, REVEALS_SECRETS } from '../../define-use-case';
import { SUMMARY_INTERVAL_MS } from '../../sources';
import { requireHistory } from '../cluster-history';
import { periodSchema, toChangeRange } from '../schemas';
import { withAuthors } from '../sessions/authors';
import { maskedVersionsSchema, maskVersions, revealedVersionsSchema, revealVersions } from '../version-pair';
import type { CountProgress } from './count-changes';
import { followFiles } from './follow-files';
import {
  changeCountsSchema,
  changePageSchema,
  deletedChildrenSchema,
  instantComparisonSchema,
  openedChangeSchema,
} from './output-schemas';

/** A chart that changes more often is restless. */
const COUNT_INTERVAL_MS = 1000;

const filterSchema = periodSchema.extend({
  path: nodePathSchema.optional(),
  recursive: z.boolean(),
  session: hexIdSchema.optional(),
  types: z.array(z.enum(CHANGE_TYPES)).max(CHANGE_TYPES.length).optional(),
});

const changeIdSchema = z.object({ zxid: hexIdSchema, index: z.int32().min(0) });

const comparedNodeSchema = z.object({ path: nodePathSchema, from: hexIdSchema, to: hexIdSchema });

const REVEALS_PAST_SECRETS = {
  ...REVEALS_SECRETS,
  description: {
    done: 'Revealed the past secrets of a node',
    asked: 'reveal the past secrets of a node',
    zh: '显示节点过去的机密',
  },
};

const listedPaths = ({ path }: { path?: string | undefined }, _context: unknown, rights: UserRights) =>
  path === undefined ? [] : pathsToAuthorizeListing(rights, path);

export const historyChangeUseCases = {
  'history.changes': defineTopic({
    needs: 'records',
    input: filterSchema,
    output: changePageSchema,
    intervalMs: SUMMARY_INTERVAL_MS,
    paths: listedPaths,
    source: (filter, context, rights) => followFiles(context, () => readPage(context, toChangeFilter(filter), rights)),
  }),

  'history.olderChanges': defineQuery({
    needs: 'records',
    input: filterSchema.extend({ after: changeIdSchema.optional() }),
    output: changePageSchema,
    paths: listedPaths,
    run: async ({ after, ...filter }, context, { rights }) =>
      readPage(context, { ...toChangeFilter(filter), after }, rights),
  }),

  'history.counts': defineTopic({
    needs: 'records',
    input: filterSchema,
    output: changeCountsSchema,
    intervalMs: COUNT_INTERVAL_MS,
    paths: listedPaths,
    source(filter, context, rights) {
      let progress: CountProgress | undefined;
      return followFiles(context, async (history) => {
        do progress = await history.run('countChanges', toChangeFilter(filter), rights, progress);
        while (!progress.isDone);
        return progress.counts;
      });
    },
  }),

  /** `path` is that of the list which has the change. */
  'history.change': defineQuery({
    needs: 'records',
    input: changeIdSchema.extend({ path: nodePathSchema.optional() }),
    output: openedChangeSchema.nullable(),
    paths: listedPaths,
    async run({ path: askedPath, ...id }, context, { rights }) {
      const opened = await requireHistory(context).run('openChange', id, askedPath, rights);
      if (!opened) return null;
      const { path } = opened.change;
      const [change] = await withAuthors(context, rights, [opened.change]);
      const versions = opened.versions && path ? await maskVersions(context, path, opened.versions, rights) : undefined;
      return { ...opened, change: change as AuthoredChange, versions };
    },
  }),

  'history.revealChange': defineQuery({
    needs: 'records',
    ...REVEALS_PAST_SECRETS,
    input: changeIdSchema.extend({ path: nodePathSchema }),
    output: revealedVersionsSchema,
    paths: ({ path }) => [path],
    async run({ path, ...id }, context, { rights }) {
      const opened = await requireHistory(context).run('openChange', id, path, rights);
      // The role was checked on `path`, and the audit log names it, so the change must be to that node.
      const versions = opened?.change.path === path ? opened.versions : undefined;
      return revealVersions(
        context,
        path,
        versions ?? { before: { state: 'unknown' }, after: { state: 'unknown' } },
        rights,
      );
    },
  }),

  'history.deletedChildren': defineTopic({
    needs: 'records',
    input: z.object({ path: nodePathSchema, at: hexIdSchema.optional() }),
    output: deletedChildrenSchema,
    intervalMs: SUMMARY_INTERVAL_MS,
    paths: listedPaths,
    source: ({ path, at }, context, rights) =>
      !context.history && isLive(context)
        ? context.activity.source(() => readDeletedChildren(context, path, rights))
        : followFiles(context, (history) =>
            history.run('deletedChildren', path, at ? { zxid: at } : undefined, rights),
          ),
  }),

  'history.compare': defineQuery({
    needs: 'records',
    input: periodSchema.extend({ path: nodePathSchema }),
    output: instantComparisonSchema,
    paths: listedPaths,
    run: async ({ path, ...instants }, context, { rights }) =>
      requireHistory(context).run('compareInstants', path, instants, rights),
  }),

  'history.compareNode': defineQuery({
    needs: 'records',
    input: comparedNodeSchema,
    output: maskedVersionsSchema,
    paths: ({ path }) => [path],
    run: async ({ path, from, to }, context, { rights }) =>
      maskVersions(context, path, await requireHistory(context).run('versionsAt', path, from, to, rights), rights),
  }),

  'history.revealCompared': defineQuery({
    needs: 'records',
    ...REVEALS_PAST_SECRETS,
    input: comparedNodeSchema,
    output: revealedVersionsSchema,
    paths: ({ path }) => [path],
    run: async ({ path, from, to }, context, { rights }) =>
      revealVersions(context, path, await requireHistory(context).run('versionsAt', path, from, to, rights), rights),
  }),
};

async function readPage(context: RecordsContext, filter: ChangeFilter, rights: UserRights): Promise<ChangePage> {
  const { entries, hasOlder } = await requireHistory(context).run('pageOfChanges', filter, rights);
  return { entries: await withAuthors(context, rights, entries), hasOlder };
}

function toChangeFilter({ from, to, ...rest }: z.output<typeof filterSchema>): ChangeFilter {
  return { ...rest, ...toChangeRange({ from, to }) };
}
