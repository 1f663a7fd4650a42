/**
 * What a restore must leave of Zoodeck's config roots. A file's history only grows: taking it back would lose releases,
 * reuse their numbers, and bring back values that were removed as private. Left alone, it shows the restored file as a
 * new release. The file's lock and its list of readers belong to running programs.
 */
import { CONFIG_LAYOUTS, type ConfigRoot, configFolders } from '../../../model/config/locations';
import { isWithin, joinPath, nameOf, parentOf, pathPrefixes } from '../../../model/paths';
import { isSameData } from '../bulk-plan';
import type { ExistingOrDeniedNode } from './node-reader';
import type { PlanBuilder } from './plan-builder';

export interface KeptConfigNodes {
  /** Without those that are kept. Histories come last, so that no reader takes half of a file for a release. */
  inWritingOrder(nodes: readonly ExistingOrDeniedNode[]): ExistingOrDeniedNode[];
  mustStay(path: string): boolean;
}

/** By the name of the child that shows it to be one. The commands have no list of roots, so a root is known by that. */
const LAYOUT_BY_CHILD = new Map(
  CONFIG_LAYOUTS.map((layout) => {
    const { files, history } = configFolders({ path: '/', layout });
    return [nameOf(layout === 'spring' ? parentOf(history) : files), layout];
  }),
);

/** Those that `listed` shows, and those above `restored`. */
async function findConfigRoots(
  { reader, pacer }: PlanBuilder,
  restored: string,
  listed: Iterable<{ path: string }>[],
): Promise<ConfigRoot[]> {
  const names = [...LAYOUT_BY_CHILD.keys()];
  const beside = ['/', ...pathPrefixes(restored)].flatMap((step) => names.map((name) => joinPath(step, name)));
  const roots = new Map<string, ConfigRoot>();
  for (const nodes of [...listed, await reader.list(beside)]) {
    await pacer.each(nodes, ({ path }) => {
      const layout = LAYOUT_BY_CHILD.get(nameOf(path));
      if (layout) roots.set(path, { path: parentOf(path), layout });
    });
  }
  return [...roots.values()];
}

/** It keeps only what is in roots at or below `restored`. Someone who names a history itself gets it back. */
export async function findKeptConfigNodes(
  builder: PlanBuilder,
  restored: string,
  past: ReadonlyMap<string, ExistingOrDeniedNode>,
  live: readonly { path: string }[],
): Promise<KeptConfigNodes> {
  const found = await findConfigRoots(builder, restored, [past.values(), live]);
  // A history that is left alone must still follow its file's ACL.
  builder.plan.configRoots = found;
  const roots = found.filter(({ path }) => past.has(path) && isWithin(path, restored));
  if (roots.length === 0) return { inWritingOrder: (nodes) => [...nodes], mustStay: () => false };

  const all = roots.map(configFolders);
  const folders = new Set(all.flatMap(({ history, locks, readers }) => [history, locks, readers]));
  const filesByHistory = new Map(all.map(({ history, files }) => [history, files]));
  /** Such as `<root>/history/<file>`, for that node and those below it. */
  const entryOf = (path: string) => pathPrefixes(path).find((step) => folders.has(parentOf(step)));
  const fileOf = (entry: string) => {
    const files = filesByHistory.get(parentOf(entry));
    return files === undefined ? undefined : joinPath(files, nameOf(entry));
  };

  const entries = [...past.keys()].filter((path) => folders.has(parentOf(path)));
  const present = await builder.reader.nodes([...entries, ...entries.flatMap((entry) => fileOf(entry) ?? [])]);
  /** Beside a file that is overwritten and keeps its newer keys, an old history would pass that mix off as a release. */
  function isOverwritten(file = ''): boolean {
    const [now, then] = [present.get(file), past.get(file)];
    return !!now && !!then && 'data' in now && 'data' in then && !isSameData(now.data, then.data);
  }
  const kept = new Set(entries.filter((entry) => present.has(entry) || isOverwritten(fileOf(entry))));
  for (const entry of kept) if (fileOf(entry)) builder.skip('configHistory', entry);

  const above = new Set([...folders].flatMap(pathPrefixes));
  return {
    inWritingOrder(nodes) {
      const [first, last]: [ExistingOrDeniedNode[], ExistingOrDeniedNode[]] = [[], []];
      for (const node of nodes) {
        const entry = entryOf(node.path);
        if (entry === undefined) first.push(node);
        else if (!kept.has(entry)) last.push(node);
      }
      return first.concat(last);
    },
    mustStay: (path) => above.has(path) || entryOf(path) !== undefined,
  };
}
