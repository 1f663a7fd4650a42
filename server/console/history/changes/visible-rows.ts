/** The rule of `VisibleHistory.mayList`, worked out once for each node, since asking for each of millions of changes takes seconds. */
import { withChroot } from '@/lib/admin/history/changes';
import { NONE } from '@/lib/admin/history/index/int-table';
import { CHANGE, NODE, type Segment } from '@/lib/admin/history/index/segment';
import type { History } from '@/lib/admin/history/types';
import { hasRole, maySee, type Role, subtreesWithRole, type UserRights } from '@/lib/model/access';
import { firstReadableRows } from '../readable-since';

const [UNKNOWN, ADMIN, NO_ROLE] = [-2, -1, 2 ** 31 - 1];

/** Tells whether a list of what is at or below `askedPath` may have the change in a row of the segment. */
export function visibleRowTest(
  history: History,
  segment: Segment,
  rights: UserRights,
  askedPath = '/',
): (row: number) => boolean {
  if (hasRole(rights, 'admin', '/')) return () => true;
  const firstRowOf = firstVisibleRows(history, segment, rights, askedPath);
  const seesSessions = maySee(rights, '/');
  return (row) => {
    const node = segment.changes.get(row, CHANGE.node);
    return node === NONE ? seesSessions : row >= firstRowOf(node);
  };
}

/** For a node at or below `askedPath`: the row from which its changes may be listed. */
function firstVisibleRows(history: History, segment: Segment, rights: UserRights, askedPath: string) {
  const top = segment.findNode(withChroot(history.chroot, askedPath));
  const known = new Int32Array(segment.nodes.length).fill(UNKNOWN);

  const rootsWith = (role: Role) =>
    new Set(subtreesWithRole(rights, role).map((path) => segment.findNode(withChroot(history.chroot, path))));
  const [viewed, administered] = [rootsWith('viewer'), rootsWith('admin')];
  const ownRowOf = firstReadableRows(history, segment);
  const isAllViewed = maySee(rights, askedPath);
  const isAllAdministered = hasRole(rights, 'admin', askedPath);

  function below(parentRow: number, node: number): number {
    if (isAllAdministered || parentRow === ADMIN || administered.has(node)) return ADMIN;
    if (parentRow !== NO_ROLE) return Math.max(ownRowOf(node), parentRow);
    return isAllViewed || viewed.has(node) ? ownRowOf(node) : NO_ROLE;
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
