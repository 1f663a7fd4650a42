/** Above a user's subtrees the tree is drawn from their grants alone, so nothing of a sibling can show. */

import type { Source } from '@/lib/live';
import { maySee, subtreesWithRole, type UserRights } from '@/lib/model/access';
import { isWithin, nameOf, segmentsOf } from '@/lib/model/paths';
import type { ChildRow } from '@/lib/model/tree/types';
import type { TreeContext } from '../cluster-context';
import { ChildListing } from './child-listing';
import { forEachName, LazySortedNames } from './lazy-sorted-names';

/** The children of `path` as this user may know them. */
export function visibleChildrenSource(context: TreeContext, path: string, rights: UserRights): Source<ChildListing> {
  if (maySee(rights, path)) return context.childLists.source(path);
  const listing = new ChildListing('listed', LazySortedNames.of(childNamesTowardGrants(rights, path)));
  return {
    watch(invalidate) {
      invalidate();
      return () => {};
    },
    read: async () => listing,
  };
}

/** The same names as they are now, in no order. Secrets in them are encrypted. */
export async function readVisibleChildNames(context: TreeContext, path: string, rights: UserRights): Promise<string[]> {
  if (!maySee(rights, path)) return childNamesTowardGrants(rights, path);
  const zk = context.connections.treeConnection;
  await zk.sync();
  const { children } = await zk.getChildren(path);
  const names: string[] = [];
  await forEachName(children, (name) => names.push(context.masker.pathCipher.encryptName(path, name)));
  return names;
}

/** Undefined for a node that they may see, whose row is read from ZooKeeper. */
export function ancestorRow(rights: UserRights, path: string): ChildRow | undefined {
  if (maySee(rights, path)) return undefined;
  return {
    name: nameOf(path),
    denied: false,
    stat: null,
    visibleChildCount: childNamesTowardGrants(rights, path).length,
  };
}

function childNamesTowardGrants(rights: UserRights, path: string): string[] {
  const depth = segmentsOf(path).length;
  const below = subtreesWithRole(rights, 'viewer').filter((scope) => isWithin(scope, path));
  return [...new Set(below.flatMap((scope) => segmentsOf(scope)[depth] ?? []))];
}
