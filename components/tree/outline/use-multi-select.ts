import { type KeyboardEvent, type MouseEvent, useEffect, useState } from 'react';
import { useDeniedReason, useLive } from '@/components/live';
import { BULK_LIMITS } from '@/lib/model/bulk/limits';
import { isWithin } from '@/lib/model/paths';
import type { ChildListSummary } from '@/lib/model/tree/types';
import { bulkDisabledReason } from '../bulk/action-buttons';
import { useBulkControls } from '../bulk/bulk-context';
import { useIsProtected } from '../use-is-protected';
import type { LiveOutline } from './use-outline';
import { type OutlineLine, useOutlineLines } from './use-outline-lines';

interface MultiSelectOptions {
  tree: LiveOutline;
  root: ChildListSummary;
  /** The open node. */
  selected: string;
  /** The lines in sight, and the one that the keyboard is at. */
  lines: OutlineLine[];
  activeLine: number;
}

/** Picks several nodes, with the clicks and keys of a file manager. */
export function useMultiSelect({ tree, root, selected, lines, activeLine }: MultiSelectOptions) {
  const { picked, setPicked, openDialog } = useBulkControls();
  const deniedReasonFor = useDeniedReason();
  const isProtected = useIsProtected();
  const [anchor, setAnchor] = useState<{ line: number; path: string | undefined }>();
  // A range may reach out of sight, so it is picked once its names have arrived.
  const [range, setRange] = useState<number[]>([]);
  const inRange = useOutlineLines(
    tree,
    root,
    range.filter((line) => line < tree.outline.length),
    false,
  );
  useEffect(() => {
    if (range.length === 0 || inRange.some(({ node }) => !node)) return;
    setPicked(new Set(inRange.flatMap(({ node }) => (node && node.path !== '/' ? node.path : []))));
    setRange([]);
  });

  // Deleted nodes leave the selection, because they have no row in which to deselect them.
  const { data: missing, isCatchingUp } = useLive('tree.missing', picked.size > 0 ? { paths: [...picked] } : undefined);
  useEffect(() => {
    if (!isCatchingUp && missing?.some((path) => picked.has(path)))
      setPicked(new Set([...picked].filter((path) => !missing.includes(path))));
  });

  const activePath = lines.find(({ line, node }) => line === activeLine && node?.deletedAt === undefined)?.node?.path;

  function pick(paths: string[]) {
    setRange([]);
    setAnchor(undefined);
    setPicked(new Set(paths.slice(0, BULK_LIMITS.roots)));
  }

  function toggle(path: string, among = [...picked]) {
    pick(among.includes(path) ? among.filter((other) => other !== path) : [...among, path]);
  }

  function extendTo(end: number) {
    const from = anchor ?? { line: activeLine, path: activePath };
    const start = lines.find(({ node }) => node && node.path === from.path)?.line ?? from.line;
    const length = Math.min(Math.abs(end - start) + 1, BULK_LIMITS.roots);
    setAnchor(from);
    setRange(Array.from({ length }, (_, step) => start + step * Math.sign(end - start)).sort((a, b) => a - b));
  }

  return {
    isSelected: (path: string | undefined) =>
      path !== undefined && (picked.size > 0 ? picked.has(path) : path === selected),

    /** Whether the click picked something, rather than being a plain one. */
    click({ shiftKey, ctrlKey, metaKey }: MouseEvent, line: number, path: string): boolean {
      if (shiftKey) extendTo(line);
      // The open node is selected too, unless it is an ancestor of the clicked node and so would include it.
      else if (ctrlKey || metaKey) toggle(path, picked.size > 0 || isWithin(path, selected) ? [...picked] : [selected]);
      else pick([]);
      return shiftKey || ctrlKey || metaKey;
    },

    /** Whether the key was one for the selection. */
    press({ key, metaKey }: KeyboardEvent): boolean {
      if (key === ' ' && activePath) toggle(activePath);
      else if (key === 'Escape' && picked.size > 0) pick([]);
      else if (key === 'Delete' || (key === 'Backspace' && metaKey)) {
        const paths = picked.size > 0 ? [...picked] : [activePath ?? '/'];
        if (!bulkDisabledReason('delete', paths, isProtected) && !deniedReasonFor(paths)) openDialog('delete', paths);
      } else return false;
      return true;
    },

    /** The keyboard has moved to `line`. */
    moved({ key, shiftKey }: KeyboardEvent, line: number) {
      if (key === 'Enter') pick([]);
      else if (shiftKey) extendTo(Math.max(0, Math.min(line, tree.outline.length - 1)));
      else setAnchor(undefined);
    },
  };
}
