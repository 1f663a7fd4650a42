/** The worker's half of the lists of changes and of deleted nodes. */
import { describeChange, matchingChanges, withChroot } from '@/lib/admin/history/changes';
import { NONE } from '@/lib/admin/history/index/int-table';
import { NODE } from '@/lib/admin/history/index/segment';
import type { ChangeFilter } from '@/lib/admin/history/types';
import type { UserRights } from '@/lib/model/access';
import type { Change, Instant } from '@/lib/model/history';
import { type ChangePage, type DeletedChildren, HISTORY_VIEW_LIMITS } from '@/lib/model/history-views';
import { VisibleHistory } from '../visible-history';
import type { IndexedHistory } from '../worker/indexed-history';
import { visibleRowTest } from './visible-rows';

export function pageOfChanges(history: IndexedHistory, filter: ChangeFilter, rights: UserRights): ChangePage<Change> {
  const entries: Change[] = [];
  for (const segment of history.segments.toReversed()) {
    const isVisible = visibleRowTest(history, segment, rights, filter.path);
    for (const row of matchingChanges(segment, history.chroot, { ...filter, newestFirst: true })) {
      if (!isVisible(row)) continue;
      if (entries.length === HISTORY_VIEW_LIMITS.page) return { entries, hasOlder: true };
      entries.push(describeChange(segment, history.chroot, row));
    }
  }
  return { entries, hasOlder: false };
}

export function deletedChildren(
  history: IndexedHistory,
  parent: string,
  instant: Instant | undefined,
  rights: UserRights,
): DeletedChildren {
  const limit = HISTORY_VIEW_LIMITS.deletedChildren;
  const deletes = new VisibleHistory(history, rights).deletedChildrenOf(parent, instant, limit + 1);
  const hadChildren = (path: string) =>
    history.segments.some((segment) => {
      const node = segment.findNode(withChroot(history.chroot, path));
      return node !== NONE && segment.nodes.get(node, NODE.firstChild) !== NONE;
    });
  return {
    rows: deletes
      .slice(0, limit)
      .flatMap(({ path, time }) => (path ? { path, deletedAt: time, hadChildren: hadChildren(path) } : [])),
    hasMore: deletes.length > limit,
  };
}
