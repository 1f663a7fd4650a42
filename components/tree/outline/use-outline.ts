import { useConnections, useInstant, useLiveMany } from '@/components/live';
import { isAncestorOfGrant, maySee } from '@/lib/model/access';
import type { DeletedChildren } from '@/lib/model/history-views';
import { nameOf, parentOf, pathPrefixes } from '@/lib/model/paths';
import { createNameFilter } from '@/lib/model/tree/display-names';
import type { ChildListSummary } from '@/lib/model/tree/types';
import { type OpenNode, OutlineLineIndex } from './line-index';

/** Narrows the children of one node. */
export interface ChildFilter {
  path: string;
  text: string;
}

export interface LiveOutline {
  outline: OutlineLineIndex;
  /** The child lists of the open nodes whose ancestors are all open. A list is undefined while it loads. */
  branches: ReadonlyMap<string, ChildListSummary | undefined>;
  /** The same nodes' deleted children that pass the filter, which follow the others. Undefined while they are not shown. */
  deleted: ReadonlyMap<string, DeletedChildren | undefined> | undefined;
  /** Whether every count and position has arrived, so that lines will not move under a scroll to one. */
  settled: boolean;
  filterOf(parent: string): string;
  /** The lines that an open node's children take, and how many of those are for children that exist. */
  linesBelow(parent: string): { existing: number; all: number };
  /** Among its siblings. This and the line are known for the open nodes and the selected one. */
  positionOf(path: string): number | undefined;
  lineOf(path: string): number | undefined;
}

export function pathFromRoot(path: string): string[] {
  return ['/', ...pathPrefixes(path)];
}

/** The shape of the tree, from a count and a position for each open node. No list of names reaches the browser. */
export function useOutline(
  expanded: ReadonlySet<string>,
  selected: string,
  filter: ChildFilter | undefined,
  showsDeleted: boolean,
): LiveOutline {
  const filterOf = (parent: string) => (parent === filter?.path ? filter.text : '');
  const at = useInstant();
  const rights = useConnections().cluster?.rights;
  // Asking for more would put a refusal in the audit log for each level above a node that the user may not see.
  const mayList = (path: string) =>
    path === '/' || (rights && (maySee(rights, path) || isAncestorOfGrant(rights, path)));
  const open = [...expanded].filter((path) => mayList(path) && pathFromRoot(path).every((step) => expanded.has(step)));
  const located = [...new Set([...open, selected])].filter((path) => path !== '/' && mayList(parentOf(path)));

  const liveBranches = useLiveMany(
    'tree.branch',
    open.map((path) => ({ path, filter: filterOf(path) })),
  );
  const livePositions = useLiveMany(
    'tree.position',
    located.map((path) => ({ path, filter: filterOf(parentOf(path)) })),
  );
  const liveDeleted = useLiveMany('history.deletedChildren', showsDeleted ? open.map((path) => ({ path, at })) : []);
  const branches = new Map(open.map((path, index) => [path, liveBranches[index]?.data]));
  const deleted = new Map(open.map((path, index) => [path, filtered(liveDeleted[index]?.data, filterOf(path))]));

  function linesBelow(parent: string) {
    const [branch, gone] = [branches.get(parent), deleted.get(parent)];
    const existing = branch?.state === 'listed' ? branch.matching : 0;
    return { existing, all: existing + (branch && gone ? gone.rows.length + Number(gone.hasMore) : 0) };
  }

  function deletedPositionOf(path: string): number | undefined {
    const index = deleted.get(parentOf(path))?.rows.findIndex((row) => row.path === path) ?? -1;
    return index < 0 ? undefined : linesBelow(parentOf(path)).existing + index;
  }

  const positions = new Map(
    located.map((path, index) => [path, livePositions[index]?.data?.position ?? deletedPositionOf(path)]),
  ).set('/', 0);

  const outline = new OutlineLineIndex(
    open.flatMap((path): OpenNode[] => {
      const position = positions.get(path);
      return position === undefined ? [] : [{ path, position, childCount: linesBelow(path).all }];
    }),
  );

  return {
    outline,
    branches,
    deleted: showsDeleted ? deleted : undefined,
    settled:
      rights !== undefined &&
      [...liveBranches, ...livePositions, ...liveDeleted].every(({ data, error }) => data ?? error),
    filterOf,
    linesBelow,
    positionOf: (path) => positions.get(path),
    lineOf(path) {
      if (path === '/') return 0;
      const position = positions.get(path);
      return position === undefined ? undefined : outline.lineOf({ parent: parentOf(path), position });
    },
  };
}

function filtered(children: DeletedChildren | undefined, filter: string): DeletedChildren | undefined {
  if (!children || filter === '') return children;
  const matches = createNameFilter(filter);
  return { ...children, rows: children.rows.filter(({ path }) => matches(nameOf(path))) };
}
