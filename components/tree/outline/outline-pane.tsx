import { CopyMinus, Ghost } from 'lucide-react';
import { useState } from 'react';
import { useTranslations } from 'use-intl';
import { useCluster, useLive } from '@/components/live';
import { IconButton } from '@/components/ui/button';
import { LiveView } from '@/components/ui/live-view';
import { useUrlState } from '@/components/ui/use-url-state';
import { nameOf, parentOf, pathPrefixes } from '@/lib/model/paths';
import { createNameFilter } from '@/lib/model/tree/display-names';
import { SelectionBar } from '../bulk/selection-bar';
import { ChildFilterInput } from './child-filter-input';
import { JumpToChildButton } from './jump-to-child-button';
import { TreeView } from './tree-view';
import { type ChildFilter, pathFromRoot, useOutline } from './use-outline';

const LONG_LIST = 30;

interface OutlinePaneProps {
  selected: string;
  onSelect: (path: string, tab?: 'history') => void;
}

/** The tree and its filter. Whatever becomes selected is revealed and expanded. */
export function OutlinePane({ selected, onSelect }: OutlinePaneProps) {
  const t = useTranslations('tree.outline');
  const [expanded, setExpanded] = useState<ReadonlySet<string>>(() => new Set(pathFromRoot(selected)));
  const [filter, setFilter] = useState<ChildFilter>();
  const [revealed, setRevealed] = useState(selected);
  // Tied to the selection, so that finishing the scroll to the previous selection cannot cancel the scroll to a new
  // one.
  const [scrollTarget, setScrollTarget] = useState<{ forSelection: string; to: string | undefined }>();
  const destination = scrollTarget?.forSelection === selected ? scrollTarget.to : selected;
  const setDestination = (to: string | undefined) => setScrollTarget({ forSelection: selected, to });
  const [lastUsed, setLastUsed] = useState(selected);
  const root = useLive('tree.branch', { path: '/', filter: '' });
  const [deletedInUrl, setDeletedInUrl] = useUrlState('deleted');
  const { hasFiles } = useCluster();
  const pins = useLive('activity.pins', hasFiles ? undefined : {}).data;
  const knowsDeleted = hasFiles || pins?.some(({ history }) => history);
  const showsDeleted = deletedInUrl !== undefined && knowsDeleted === true;
  const tree = useOutline(expanded, selected, filter, showsDeleted);

  /** Undefined while it is closed or loading. */
  function totalOf(path: string): number | undefined {
    const branch = tree.branches.get(path);
    return branch && (branch.state === 'listed' ? branch.total : 0);
  }

  if (revealed !== selected) {
    setRevealed(selected);
    setScrollTarget(undefined);
    setLastUsed(selected);
    // Every leaf that was ever selected would otherwise stay watched.
    setExpanded(
      new Set([
        ...[...expanded].filter((path) => totalOf(path) !== 0 || tree.linesBelow(path).all > 0),
        ...pathFromRoot(selected),
      ]),
    );
    if (filter && isHiddenByFilter(filter, selected)) setFilter(undefined);
  }

  function setOpen(path: string, open: boolean) {
    setExpanded(new Set(open ? [...expanded, path] : [...expanded].filter((other) => other !== path)));
    setLastUsed(path);
    if (!open && filter && pathFromRoot(filter.path).includes(path)) setFilter(undefined);
  }

  const nearestWith = (children: number) =>
    pathFromRoot(lastUsed).findLast((path) => Math.max(totalOf(path) ?? 0, tree.linesBelow(path).all) >= children);
  const list = filter?.path ?? nearestWith(LONG_LIST) ?? nearestWith(1) ?? '/';

  return (
    <>
      <div className="flex h-11 shrink-0 items-center gap-1 border-b px-2 *:first:mr-auto">
        <ChildFilterInput
          path={list}
          filter={filter}
          onChange={(next) => {
            setFilter(next);
            setDestination(next?.path ?? selected);
          }}
        />
        <JumpToChildButton
          path={list}
          total={totalOf(list) ?? 0}
          onJump={(child) => {
            setFilter(undefined);
            if (child === selected) setDestination(child);
            else onSelect(child);
          }}
        />
        <IconButton
          icon={Ghost}
          label={t('showDeleted')}
          variant={showsDeleted ? 'secondary' : 'ghost'}
          aria-pressed={showsDeleted}
          disabledReason={knowsDeleted === false ? t('deletedNeedFiles') : undefined}
          onClick={() => setDeletedInUrl(showsDeleted ? undefined : 'shown', { replace: true })}
        />
        <IconButton
          icon={CopyMinus}
          label={t('collapseAll')}
          onClick={() => {
            setExpanded(new Set(['/']));
            setFilter(undefined);
          }}
        />
      </div>
      <LiveView live={root}>
        {(rootBranch) => (
          <TreeView
            tree={tree}
            root={rootBranch}
            selected={selected}
            destination={destination}
            onArrive={() => setDestination(undefined)}
            onSelect={onSelect}
            onOpenChange={setOpen}
          />
        )}
      </LiveView>
      <SelectionBar />
    </>
  );
}

function isHiddenByFilter(filter: ChildFilter, path: string): boolean {
  const child = pathPrefixes(path).find((step) => parentOf(step) === filter.path);
  return child !== undefined && !createNameFilter(filter.text)(nameOf(child));
}
