import { type ComponentProps, type KeyboardEvent, useEffect, useId, useLayoutEffect, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useNavigate } from '@/components/ui/link';
import { urls } from '@/components/ui/urls';
import { useStableActions } from '@/components/ui/use-stable-actions';
import { parentOf } from '@/lib/model/paths';
import type { ChildListSummary } from '@/lib/model/tree/types';
import { TreeRow } from './tree-row';
import { useMultiSelect } from './use-multi-select';
import type { LiveOutline } from './use-outline';
import { type OutlineLine, useOutlineLines } from './use-outline-lines';
import { useVirtualLines } from './use-virtual-lines';

interface TreeViewProps {
  tree: LiveOutline;
  root: ChildListSummary;
  selected: string;
  /** A node to scroll to, as soon as its line is known. */
  destination: string | undefined;
  /** The destination has been reached, or the user has gone elsewhere. */
  onArrive: () => void;
  onSelect: (path: string, tab?: 'history') => void;
  onOpenChange: (path: string, open: boolean) => void;
}

/** The keyboard cursor. It follows its node as lines move, and stays on its line when the node is not in view. */
interface KeyboardCursor {
  line: number;
  path: string | undefined;
}

/** The focus stays on the tree itself, so rows can come and go without taking it along. */
export function TreeView({ tree, root, selected, destination, onArrive, onSelect, onOpenChange }: TreeViewProps) {
  const t = useTranslations('tree.outline');
  const activeId = useId();
  const navigate = useNavigate();
  const lastLine = tree.outline.length - 1;
  const view = useVirtualLines(tree.outline.length);
  const lines = useOutlineLines(tree, root, view.numbers, view.isScrollingFast);
  useScrollAnchor(tree, selected, view.keepInPlace);

  const [cursor, setCursor] = useState<KeyboardCursor>({ line: 0, path: '/' });
  const followed = lines.find(({ node }) => node && node.path === cursor.path);
  // The selected node's line is known even while its page is on the way.
  const selectedLine = cursor.path === selected ? tree.lineOf(selected) : undefined;
  const activeLine = followed?.line ?? selectedLine ?? Math.min(cursor.line, lastLine);
  const active = lines.find(({ line }) => line === activeLine);
  const multi = useMultiSelect({ tree, root, selected, lines, activeLine });

  function moveTo(wanted: number, align: 'nearest' | 'center' = 'nearest') {
    const line = Math.max(0, Math.min(wanted, lastLine));
    setCursor({ line, path: lines.find((other) => other.line === line)?.node?.path });
    view.scrollTo(line, align);
    onArrive();
  }

  useEffect(() => {
    const line = destination !== undefined && tree.settled ? tree.lineOf(destination) : undefined;
    if (line === undefined) return;
    moveTo(line, 'center');
    setCursor({ line, path: destination });
  });

  function open({ node, moreDeletedIn }: OutlineLine) {
    if (node) onSelect(node.path, node.deletedAt === undefined ? undefined : 'history');
    if (moreDeletedIn) navigate(urls.history({ path: moreDeletedIn, kind: 'delete' }));
  }

  /** Returns the line to move to, or undefined for a key that the tree does not handle. */
  function press(key: string): number | undefined {
    const node = active?.node;
    switch (key) {
      case 'ArrowDown':
        return activeLine + 1;
      case 'ArrowUp':
        return activeLine - 1;
      case 'PageDown':
        return activeLine + view.linesInView;
      case 'PageUp':
        return activeLine - view.linesInView;
      case 'Home':
        return 0;
      case 'End':
        return lastLine;
      case 'ArrowRight':
        if (node?.expanded) return activeLine + 1;
        if (node?.expandable) onOpenChange(node.path, true);
        return activeLine;
      case 'ArrowLeft':
        if (node?.expanded) onOpenChange(node.path, false);
        else if (active?.childPosition) return tree.lineOf(active.childPosition.parent);
        return activeLine;
      case 'Enter':
        if (active) open(active);
        return activeLine;
    }
  }

  function onKeyDown(event: KeyboardEvent) {
    if (multi.press(event)) return event.preventDefault();
    const line = event.altKey || event.ctrlKey || event.metaKey ? undefined : press(event.key);
    if (line === undefined) return;
    event.preventDefault();
    multi.moved(event, line);
    moveTo(line);
  }

  const { clickRow } = useStableActions<{ clickRow: ComponentProps<typeof TreeRow>['onClick'] }>({
    clickRow(line, part, event) {
      const clicked = lines.find((other) => other.line === line);
      const node = clicked?.node;
      moveTo(line);
      if (node && part === 'row' && multi.click(event, line, node.path)) return;
      if (clicked && part === 'row' && node?.path !== selected) open(clicked);
      else if (node?.expandable) onOpenChange(node.path, !node.expanded);
    },
  });

  return (
    <div
      ref={view.scroller}
      role="tree"
      aria-label={t('label')}
      aria-multiselectable
      aria-activedescendant={active && activeId}
      tabIndex={0}
      className="group/tree my-1 min-h-0 flex-1 overflow-y-auto px-1.5 outline-none [overflow-anchor:none]"
      onKeyDown={onKeyDown}
      onWheel={onArrive}
    >
      <div className="overflow-clip" style={{ height: view.height }}>
        <div className="relative" style={{ top: view.firstTop }}>
          {lines.map(({ childPosition, ...line }) => (
            <TreeRow
              key={line.node?.path ?? line.line}
              {...line}
              position={childPosition?.position ?? 0}
              activeId={line.line === activeLine ? activeId : undefined}
              selected={multi.isSelected(line.node?.path)}
              onClick={clickRow}
            />
          ))}
        </div>
      </div>
    </div>
  );
}

/**
 * Calls `onMoved` when siblings that are created or deleted above `path` move its line, as they often do in a queue.
 */
function useScrollAnchor(tree: LiveOutline, path: string, onMoved: (from: number, to: number) => void): void {
  const now = { path, filter: tree.filterOf(parentOf(path)), position: tree.positionOf(path) };
  const last = useRef(now);

  useLayoutEffect(() => {
    const before = last.current;
    last.current = now;
    const line = tree.lineOf(path);
    if (before.path !== path || before.filter !== now.filter || before.position === now.position) return;
    if (line === undefined || before.position === undefined || now.position === undefined) return;
    onMoved(line + before.position - now.position, line);
  });
}
