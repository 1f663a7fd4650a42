import { z } from 'zod';
import type { Source } from '@/lib/live';
import { pathsToAuthorizeListing } from '@/lib/model/access';
import { BULK_LIMITS } from '@/lib/model/bulk/limits';
import { nodePathSchema } from '@/lib/model/input-schemas';
import { joinPath, nameOf, parentOf } from '@/lib/model/paths';
import { type ChildListSummary, MAX_CHILD_FILTER_LENGTH } from '@/lib/model/tree/types';
import { defineQuery, defineTopic } from '../define-use-case';
import { field } from '../schemas/fields';
import { pathsSchema } from '../schemas/shared';
import { SUMMARY_INTERVAL_MS } from '../sources';
import type { ChildListing } from './child-listing';
import { childPageSource } from './child-page-source';
import { LazySortedNames } from './lazy-sorted-names';
import { missingNodesSource } from './missing-nodes-source';
import { nodeSource } from './node-source';
import { childListSummarySchema, childRowSchema, nodeSchema, watchEventFeedSchema } from './output-schemas';
import { treeScanTopics } from './search-and-usage-topics';
import { readVisibleChildNames, visibleChildrenSource } from './visible-ancestors';
import { watchEventFeedSource } from './watch-event-feed';
import { treeWriteUseCases } from './write-use-cases';

const MAX_LISTED_CHILDREN = 100_000;

const filteredPathInput = z.object({ path: nodePathSchema, filter: z.string().max(MAX_CHILD_FILTER_LENGTH) });

export const treeUseCases = {
  ...treeScanTopics,
  ...treeWriteUseCases,

  /** How many children a node has. */
  'tree.branch': defineTopic({
    needs: 'tree',
    input: filteredPathInput,
    output: childListSummarySchema,
    paths: ({ path }, _, rights) => pathsToAuthorizeListing(rights, path),
    source: ({ path, filter }, context, rights) =>
      fromList(visibleChildrenSource(context, path, rights), async (listing): Promise<ChildListSummary> => {
        if (listing.state !== 'listed') return { state: listing.state };
        return { state: 'listed', total: listing.names.length, matching: (await listing.matching(filter)).length };
      }),
  }),

  'tree.page': defineTopic({
    needs: 'tree',
    input: filteredPathInput.extend({ page: z.int().nonnegative() }),
    output: z.array(childRowSchema),
    paths: ({ path }, _, rights) => pathsToAuthorizeListing(rights, path),
    source: ({ path, filter, page }, context, rights) => childPageSource(context, path, filter, page, rights),
  }),

  /** Where a node is among those of its siblings that pass the filter; null if it is not among them. */
  'tree.position': defineTopic({
    needs: 'tree',
    input: filteredPathInput,
    output: z.object({ position: z.number().nullable() }),
    paths: ({ path }, _, rights) => pathsToAuthorizeListing(rights, parentOf(path)),
    source: ({ path, filter }, context, rights) =>
      fromList(visibleChildrenSource(context, parentOf(path), rights), async (listing) => ({
        position: await (await listing.matching(filter)).positionOf(nameOf(context.masker.pathCipher.encrypt(path))),
      })),
  }),

  /** Those of the selected nodes that no longer exist. */
  'tree.missing': defineTopic({
    needs: 'tree',
    input: z.object({ paths: z.array(nodePathSchema).min(1).max(BULK_LIMITS.roots) }),
    output: pathsSchema,
    paths: ({ paths }, _, rights) => paths.flatMap((path) => pathsToAuthorizeListing(rights, parentOf(path))),
    source: ({ paths }, context, rights) => missingNodesSource(context, paths, rights),
  }),

  'tree.node': defineTopic({
    needs: 'tree',
    input: z.object({ path: nodePathSchema }),
    output: nodeSchema,
    paths: ({ path }) => [path],
    source: ({ path }, context, rights) => nodeSource(context, path, rights),
  }),

  /** Unlike the topic it sets no watch, and it sees every write that ended before it began. */
  'tree.read': defineQuery({
    needs: 'tree',
    input: z.object({ path: nodePathSchema }),
    output: nodeSchema,
    paths: ({ path }) => [path],
    async run({ path }, context, { rights }) {
      await context.connections.treeConnection.sync();
      return nodeSource(context, path, rights).read();
    },
  }),

  /** The names that sort after `after`, so that a child which comes or goes between two pages moves no other. */
  'tree.children': defineQuery({
    needs: 'tree',
    input: z.object({
      path: nodePathSchema,
      after: z.string().optional(),
      limit: z.int().min(1).max(MAX_LISTED_CHILDREN).default(1000),
    }),
    output: z.object({ children: z.array(field.name), total: z.number(), hasMore: z.boolean() }),
    paths: ({ path }, _, rights) => pathsToAuthorizeListing(rights, path),
    async run({ path, after, limit }, context, { rights }) {
      const names = LazySortedNames.of(await readVisibleChildNames(context, path, rights));
      const index = after === undefined ? 0 : await names.insertionIndexOf(after);
      const start = (await names.slice(index, index + 1)).some((name) => name === after) ? index + 1 : index;
      return {
        children: await names.slice(start, start + limit),
        total: names.length,
        hasMore: start + limit < names.length,
      };
    },
  }),

  /** A recursive watch on the root reports every write to the ensemble, so it has to be asked for by name. */
  'tree.events': defineTopic({
    input: z
      .object({ path: nodePathSchema, wholeTree: z.boolean() })
      .refine(
        ({ path, wholeTree }) => wholeTree === (path === '/'),
        'wholeTree goes with the path /, and only with it',
      ),
    output: watchEventFeedSchema,
    paths: ({ path }) => [path],
    intervalMs: SUMMARY_INTERVAL_MS,
    source: ({ path }, { connections }) => watchEventFeedSource(connections.zk, path),
  }),

  /** The child at a position, or where a name is or would go; past the end, the last. Without children, the node. */
  'tree.jump': defineQuery({
    needs: 'tree',
    input: z.object({
      path: nodePathSchema,
      to: z.union([z.int().nonnegative(), z.string().max(MAX_CHILD_FILTER_LENGTH)]),
    }),
    output: z.object({ path: field.path }),
    paths: ({ path }, _, rights) => pathsToAuthorizeListing(rights, path),
    async run({ path, to }, context, { rights }) {
      const list = visibleChildrenSource(context, path, rights);
      const release = list.watch(() => {});
      const names = await (await list.read().finally(release)).matching('');
      const index = Math.min(typeof to === 'number' ? to : await names.insertionIndexOf(to), names.length - 1);
      return { path: joinPath(path, ...(await names.slice(index, index + 1))) };
    },
  }),
};

function fromList<State>(list: Source<ChildListing>, pick: (listing: ChildListing) => Promise<State>): Source<State> {
  return { watch: list.watch, read: () => list.read().then(pick) };
}
