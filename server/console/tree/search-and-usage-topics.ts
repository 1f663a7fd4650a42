import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { z } from 'zod';
import { measureUsage } from '@/lib/admin/tree/measure-usage';
import { type SearchBatch, type SearchOptions, searchTree } from '@/lib/admin/tree/search';
import { mapSource } from '@/lib/live';
import { maySee, pathsToAuthorizeListing, subtreesWithRole, type UserRights } from '@/lib/model/access';
import { hasCode } from '@/lib/model/errors';
import { nodePathSchema } from '@/lib/model/input-schemas';
import { isWithin } from '@/lib/model/paths';
import { hasMask, withMasksAsDots } from '@/lib/model/secrets/mask-marker';
import {
  MAX_SEARCH_HITS,
  MAX_TREE_QUERY_LENGTH,
  type ScanProgress,
  SEARCH_PARTS,
  type SearchHit,
  type TreeSearchQuery,
  type TreeSearchReport,
} from '@/lib/model/tree/search';
import type { UsageReport } from '@/lib/model/tree/usage';
import { defineTopic } from '../define-use-case';
import { searchScanSchema, usageScanSchema } from './output-schemas';

/** `run` is the page's id for one scan. The same id resumes the scan, and another starts a new one. */
const scanInput = z.object({ path: nodePathSchema, run: z.string().max(64) });

const searchQueryInput = z.object({
  text: z.string().min(1).max(MAX_TREE_QUERY_LENGTH),
  regex: z.boolean(),
  matchCase: z.boolean(),
  parts: z.enum(SEARCH_PARTS),
});

export const treeScanTopics = {
  'tree.search': defineTopic({
    needs: 'tree',
    input: scanInput.extend({ query: searchQueryInput }),
    output: searchScanSchema,
    paths: ({ path }, _, rights) => pathsToAuthorizeListing(rights, path),
    source: (input, { treeScans, masker }, rights) =>
      treeScans.source(JSON.stringify([input, rights]), (zk) => {
        const masks = countingMasks(masker.searchOptions, input.query);
        const steps = searchVisibleSubtrees(rights, input.path, (root) =>
          searchTree(zk, root, input.query, masks.options),
        );
        return firstHits(steps, masks);
      }),
  }),

  'tree.usage': defineTopic({
    needs: 'tree',
    input: scanInput,
    output: usageScanSchema,
    paths: ({ path }) => [path],
    source: (input, { connections, treeScans }, rights) =>
      mapSource(
        treeScans.source(JSON.stringify(input), (zk) =>
          measureUsage(zk, input.path, { maxRequestBytes: connections.settings.maxRequestBytes }),
        ),
        (scan) => ({ ...scan, result: scan.result && withVisibleLimits(rights, scan.result) }),
      ),
  }),
};

/** A quota above the user's subtree counts what lies beside it too. */
function withVisibleLimits(rights: UserRights, usage: UsageReport): UsageReport {
  return { ...usage, limits: usage.limits.filter(({ path }) => maySee(rights, path)) };
}

/** Counts the names and values that are masked in one search. Markers become dots first, since a query could match a piece of a marker. */
function countingMasks({ textOf = String, shownName = String }: SearchOptions, { parts }: TreeSearchQuery) {
  const options: SearchOptions = {
    textOf: (data, path) => counted(textOf(data, path)),
    shownName: (name) => (parts === 'data' ? name : counted(shownName(name))),
  };
  const masks = { count: 0, options };

  function counted(text: string): string {
    if (!hasMask(text)) return text;
    masks.count += 1;
    return withMasksAsDots(text);
  }
  return masks;
}

async function* firstHits(
  steps: AsyncIterable<SearchBatch>,
  masks: { count: number },
): AsyncGenerator<TreeSearchReport> {
  const hits: SearchHit[] = [];
  for await (const { found, progress } of steps) {
    const truncated = hits.length + found.length > MAX_SEARCH_HITS;
    for (const { describe } of found.slice(0, MAX_SEARCH_HITS - hits.length)) {
      hits.push(describe());
      await yieldToEventLoop();
    }
    yield { ...progress, hits: [...hits], truncated, masked: masks.count };
    if (truncated) return;
  }
}

/** Searches `root`. From above the user's subtrees it searches each of those in turn, and reads nothing else. */
async function* searchVisibleSubtrees(
  rights: UserRights,
  root: string,
  search: (root: string) => AsyncIterable<SearchBatch>,
): AsyncGenerator<SearchBatch> {
  if (maySee(rights, root)) return yield* search(root);
  let total: ScanProgress = { visited: 0, known: 0, unreadable: 0 };
  for (const scope of subtreesWithRole(rights, 'viewer').filter((path) => isWithin(path, root))) {
    const before = total;
    try {
      for await (const { found, progress } of search(scope)) {
        total = {
          visited: before.visited + progress.visited,
          known: before.known + progress.known,
          unreadable: before.unreadable + progress.unreadable,
        };
        yield { found, progress: total };
      }
    } catch (error) {
      if (!hasCode(error, 'NO_NODE')) throw error;
    }
  }
  yield { found: [], progress: total };
}
