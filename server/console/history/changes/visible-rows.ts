/** The rule of `VisibleHistory.mayList`, worked out once for each node, since asking for each of millions of changes takes seconds. */
import { matchingChanges, withChroot } from '@/lib/admin/history/changes';
import { NONE } from '@/lib/admin/history/index/int-table';
import { CHANGE, NODE, type Segment } from '@/lib/admin/history/index/segment';
import type { ChangeFilter, History } from '@/lib/admin/history/types';
import { hasRole, maySee, type UserRights } from '@/lib/model/access';
import { readableSince } from '../readable-since';

const [UNKNOWN, NO_ROLE] = [-1, 2 ** 31 - 1];

/** The rows of the segment's changes that pass the filter, and that the user may see. */
export function visibleRows(
  history: History,
  segment: Segment,
  rights: UserRights,
  filter: ChangeFilter,
): Iterable<number> {
  const rows = matchingChanges(segment, history.chroot, filter);
  if (hasRole(rights, 'admin', '/')) return rows;
  const firstRowOf = firstVisibleRows(history, segment, rights, filter.path ?? '/');
  const seesSessions = maySee(rights, '/');
  return (function* () {
    for (const row of rows) {
      const node = segment.changes.get(row, CHANGE.node);
      if (node === NONE ? seesSessions : row >= firstRowOf(node)) yield row;
    }
  })();
}

/** For a node at or below `askedPath`: the row from which its changes may be listed. */
function firstVisibleRows(history: History, segment: Segment, rights: UserRights, askedPath: string) {
  const top = segment.findNode(withChroot(history.chroot, askedPath));
  const known = new Int32Array(segment.nodes.length).fill(UNKNOWN);

  function below(parentRow: number, node: number): number {
    const path = segment.pathOf(node).slice(history.chroot.length) || '/';
    if (!maySee(rights, path)) return NO_ROLE;
    if (hasRole(rights, 'admin', path)) return 0;
    const since = readableSince(history, path);
    const ownRow = since < 0n ? 0 : segment.changeCountOf(segment.transactions.countUpTo(since));
    return parentRow === NO_ROLE ? ownRow : Math.max(ownRow, parentRow);
  }

  return (node: number): number => {
    if (known[node] !== UNKNOWN) return known[node] as number;
    const unknown: number[] = [];
    let above = node;
    for (; known[above] === UNKNOWN; above = above === top ? NONE : segment.nodes.get(above, NODE.parent))
      unknown.push(above);
    let row = known[above] ?? NO_ROLE;
    for (const next of unknown.reverse()) {
      row = below(row, next);
      known[next] = row;
    }
    return row;
  };
}
