import { hasRole, maySee, type UserRights } from '@/lib/model/access';
import { type DeletedChildren, HISTORY_VIEW_LIMITS } from '@/lib/model/history-views';
import { isWithin, parentOf } from '@/lib/model/paths';
import type { PinContext } from './kept-subtree';

/** The children of `parent` that a pin has seen deleted, its own root included. A stopped pin cannot tell if they are back. */
export async function readDeletedChildren(
  { connections, store }: PinContext,
  parent: string,
  rights: UserRights,
): Promise<DeletedChildren> {
  const limit = HISTORY_VIEW_LIMITS.deletedChildren;
  const found = new Map<string, DeletedChildren['rows'][number]>();
  for (const { path, history } of await store.pins.list(connections.settings.id)) {
    if (!history || history.isStopped || !(isWithin(parent, path) || parentOf(path) === parent)) continue;
    const [latest] = await store.pinVersions.versionsOf(history.id, parent);
    if (latest?.type === 'hidden' && !hasRole(rights, 'admin', parent)) continue;
    for (const row of await store.pinVersions.deletedChildrenOf(history.id, parent, limit)) found.set(row.path, row);
  }
  const rows = [...found.values()].filter(({ path }) => maySee(rights, path));
  // The page offers the rest on the History screen, which needs the files.
  return { rows: rows.sort((a, b) => b.deletedAt - a.deletedAt).slice(0, limit), hasMore: false };
}
