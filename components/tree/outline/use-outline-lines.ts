import { useLiveMany } from '@/components/live';
import { joinPath, nameOf, segmentsOf } from '@/lib/model/paths';
import { CHILD_PAGE_SIZE, type ChildListSummary, type ChildRow } from '@/lib/model/tree/types';
import type { ChildPosition } from './line-index';
import type { LiveOutline } from './use-outline';

export interface OutlineLineNode extends ChildRow {
  path: string;
  /** Undefined where it is not known. */
  childCount: number | undefined;
  expandable: boolean;
  expanded: boolean;
  /** Of an expanded node, once it has loaded. */
  branch: ChildListSummary | undefined;
  deletedAt?: number;
}

export interface OutlineLine {
  line: number;
  depth: number;
  /** The root has none. */
  childPosition: ChildPosition | undefined;
  siblings: number;
  /** Undefined until its page has arrived. */
  node: OutlineLineNode | undefined;
  /** On the line that stands for the deleted children that are not shown: their parent. It has no node. */
  moreDeletedIn?: string | undefined;
}

const pageOf = ({ position }: ChildPosition) => Math.floor(position / CHILD_PAGE_SIZE);
const pageKey = (childPosition: ChildPosition) => `${pageOf(childPosition)}${childPosition.parent}`;

/** The given lines of the outline. Only their pages are subscribed to, and none while `paused`. */
export function useOutlineLines(
  tree: LiveOutline,
  root: ChildListSummary,
  numbers: readonly number[],
  paused: boolean,
): OutlineLine[] {
  const childPositions = numbers.map((line) => ({
    line,
    childPosition: line === 0 ? undefined : tree.outline.childAt(line),
  }));
  /** Negative for a child that exists. */
  const indexAmongDeleted = ({ parent, position }: ChildPosition) => position - tree.linesBelow(parent).existing;
  const wanted = new Map(
    childPositions.flatMap(({ childPosition }) =>
      childPosition && !paused && indexAmongDeleted(childPosition) < 0
        ? [[pageKey(childPosition), childPosition] as const]
        : [],
    ),
  );
  const livePages = useLiveMany(
    'tree.page',
    [...wanted.values()].map((childPosition) => ({
      path: childPosition.parent,
      filter: tree.filterOf(childPosition.parent),
      page: pageOf(childPosition),
    })),
  );
  const pages = new Map([...wanted.keys()].map((key, index) => [key, livePages[index]?.data]));

  const shown = new Set<string>();
  function nodeOf(
    path: string,
    row: ChildRow & Pick<OutlineLineNode, 'deletedAt'>,
    childCount = row.visibleChildCount ?? row.stat?.numChildren,
    // A node's cversion counts the creates and the deletes of its children.
    hadChildren = (row.stat?.cversion ?? 0) > 0,
  ): OutlineLineNode | undefined {
    // Neighbouring pages arrive separately, so under churn both may hold a name for a moment.
    if (shown.has(path)) return undefined;
    shown.add(path);
    const showsDeleted = tree.deleted?.get(path) ? tree.linesBelow(path).all > 0 : tree.deleted && hadChildren;
    const expandable = !row.denied && ((childCount ?? 0) > 0 || showsDeleted === true);
    const expanded = expandable && tree.branches.has(path);
    return { ...row, path, childCount, expandable, expanded, branch: tree.branches.get(path) };
  }

  return childPositions.map(({ line, childPosition }) => {
    if (!childPosition) {
      const row = { name: '/', denied: root.state === 'denied', stat: null };
      const node = nodeOf('/', row, root.state === 'listed' ? root.total : undefined);
      return { line, depth: 0, childPosition, siblings: 1, node };
    }
    const { parent, position } = childPosition;
    const place = { line, depth: segmentsOf(parent).length + 1, childPosition, siblings: tree.linesBelow(parent).all };
    if (indexAmongDeleted(childPosition) < 0) {
      const row = pages.get(pageKey(childPosition))?.[position % CHILD_PAGE_SIZE];
      return { ...place, node: row && nodeOf(joinPath(parent, row.name), row) };
    }
    const gone = tree.deleted?.get(parent)?.rows[indexAmongDeleted(childPosition)];
    if (!gone) return { ...place, node: undefined, moreDeletedIn: parent };
    const { path, deletedAt, hadChildren } = gone;
    return {
      ...place,
      node: nodeOf(path, { name: nameOf(path), deletedAt, denied: false, stat: null }, 0, hadChildren),
    };
  });
}
