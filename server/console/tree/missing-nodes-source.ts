import { combineStops, type Source } from '@/lib/live';
import type { UserRights } from '@/lib/model/access';
import { groupBy } from '@/lib/model/arrays';
import { nameOf, parentOf } from '@/lib/model/paths';
import type { TreeContext } from '../cluster-context';
import { visibleChildrenSource } from './visible-ancestors';

/** Those of `paths` that do not exist. It follows their parents' lists, since an unreadable node goes without an event. */
export function missingNodesSource(context: TreeContext, paths: string[], rights: UserRights): Source<string[]> {
  const parents = [
    ...groupBy(
      paths.filter((path) => path !== '/'),
      parentOf,
    ),
  ].map(([parent, children]) => ({
    list: visibleChildrenSource(context, parent, rights),
    byName: new Map(children.map((path) => [context.masker.pathCipher.encryptName(parent, nameOf(path)), path])),
  }));

  return {
    watch: (invalidate) => combineStops(parents.map(({ list }) => list.watch(invalidate))),
    async read() {
      const missing = parents.map(async ({ list, byName }) => {
        const { state, names } = await list.read();
        const gone: string[] = [];
        if (state === 'denied') return gone;
        for (const [name, path] of byName) if ((await names.positionOf(name)) === null) gone.push(path);
        return gone;
      });
      return (await Promise.all(missing)).flat();
    },
  };
}
