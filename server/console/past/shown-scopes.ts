/** Which znodes a screen shows, so that a step in time goes to a change that it can show. */
import { lockRootsOf } from '@/lib/admin/locks/lock-roots';
import { LAYOUT_SUMMARIES } from '@/lib/admin/services/layouts';
import { readOnce } from '@/lib/live';
import { maySee, subtreesWithRole, type UserRights } from '@/lib/model/access';
import { configFolders } from '@/lib/model/config/locations';
import type { PastScreen } from '@/lib/model/history';
import { isWithin, joinPath, parentOf, withoutNestedPaths } from '@/lib/model/paths';
import { hasSlot } from '@/lib/model/slots';
import { groupPath } from '@/lib/sdk/slots/group-znodes';
import type { TreeContext } from '../cluster-context';
import { findService } from '../services/service-search';
import type { Scope } from './worker-tasks';

/** The search of a subtree may read the whole index. More than these are replaced by their parents. */
const MAX_SUBTREES = 16;

interface ShownPaths {
  subtrees: readonly string[];
  nodes?: readonly string[];
}

/** `selected` is what the screen's URL names: a path, a config file or a service. */
const SHOWN_PATHS: Record<PastScreen, (context: TreeContext, selected: string | undefined) => Promise<ShownPaths>> = {
  tree: async (_, path = '/') => ({ subtrees: [path] }),

  async config({ connections }, file) {
    const folders = connections.settings.configRoots.map((root) => configFolders(root).files);
    if (file === undefined) return { subtrees: folders };
    return { subtrees: [file.startsWith('/') ? file : joinPath(folders[0] ?? '/', file)] };
  },

  async slots({ monitor }, path) {
    const all = await readOnce(monitor.slots);
    const selected = all.find((group) => group.prefix === path || hasSlot(group, path ?? ''));
    const groups = selected ? [selected] : all;
    return {
      subtrees: groups.map(({ prefix }) => groupPath(prefix)),
      nodes: groups.flatMap(({ slots }) => slots.map((slot) => slot.path)),
    };
  },

  async services({ monitor, connections }, id) {
    const { services } = await readOnce(monitor.services);
    const selected = id === undefined ? undefined : findService(services, id);
    if (selected) return { subtrees: [selected.path] };
    const roots = [...LAYOUT_SUMMARIES.map(({ root }) => root), ...(connections.settings.serviceRoots ?? [])];
    return { subtrees: [...roots, ...services.map(({ path }) => path)] };
  },

  locks: async ({ connections }, path = '/') => ({
    subtrees: path === '/' ? lockRootsOf(connections.settings) : [path],
  }),

  async systems({ monitor }, root) {
    const systems = (await readOnce(monitor.systems)).filter(({ path }) => path === (root ?? path));
    const subtrees = systems.flatMap(
      ({ path, descriptor }) => descriptor.ownChildren?.map((name) => joinPath(path, name)) ?? path,
    );
    return { subtrees: subtrees.length === 0 && root !== undefined ? [root] : subtrees };
  },
};

/** A screen that shows nothing could be filled by a change anywhere. */
export async function shownScopes(
  context: TreeContext,
  rights: UserRights,
  screen: PastScreen,
  selected: string | undefined,
): Promise<Scope[]> {
  const shown = await SHOWN_PATHS[screen](context, selected);
  let subtrees = withoutNestedPaths(shown.subtrees.length > 0 ? shown.subtrees : ['/'], (path) => path);
  while (subtrees.length > MAX_SUBTREES) subtrees = withoutNestedPaths(subtrees.map(parentOf), (path) => path);
  const visibleParts = (root: string) =>
    maySee(rights, root) ? [root] : subtreesWithRole(rights, 'viewer').filter((path) => isWithin(path, root));
  return [
    ...(shown.nodes ?? []).map((path) => ({ path, recursive: false })),
    ...subtrees.flatMap(visibleParts).map((path) => ({ path, recursive: true })),
  ];
}
