'use client';

import { Activity } from 'react';
import { useTranslations } from 'use-intl';
import { OnlyInPresent, useCluster, useInstant } from '@/components/live';
import { PageHeader } from '@/components/ui/page-header';
import { normalizeTypedPath, pathError } from '@/components/ui/path-input';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { SplitPanes } from '@/components/ui/split-panes';
import { useConfirmLeave } from '@/components/ui/unsaved-changes-guard';
import { setUrlState, useUrlState } from '@/components/ui/use-url-state';
import { Breadcrumb } from './breadcrumb';
import { BulkProvider } from './bulk/bulk-provider';
import { RecentChanges } from './bulk/recent-changes';
import { ClusterCompareView } from './compare/compare-view';
import { NodePane } from './node/node-pane';
import { OutlinePane } from './outline/outline-pane';
import { TreeSearchPane } from './search/search-pane';
import { useSearchFromUrl } from './search/search-url';
import { UsageView } from './usage/usage-view';

const VIEWS = ['browse', 'search', 'usage', 'compare'] as const;
type TreeScreenView = (typeof VIEWS)[number];

/** The open change belongs to the node that is left. */
function setPath(path: string, tab?: 'history'): void {
  setUrlState({ path, change: undefined, ...(tab && { tab }) });
}

export function TreeScreen() {
  const t = useTranslations('tree');
  const [fromUrl = '/'] = useUrlState('path');
  const path = normalizeTypedPath(fromUrl);
  const viewName = useTranslations('treeSearch.views');
  const [viewInUrl, setView] = useUrlState('view');
  const { others } = useCluster();
  const isPast = useInstant() !== undefined;
  const views = VIEWS.filter((name) => name !== 'compare' || (others.length > 0 && !isPast));
  const view = views.find((name) => name === viewInUrl) ?? 'browse';
  const hasSearch = useSearchFromUrl().text !== '';
  const confirmLeave = useConfirmLeave();

  function select(next: string, tab?: 'history') {
    if (next !== path) confirmLeave(() => setPath(next, tab));
  }

  function show(next: TreeScreenView) {
    // These views replace the node's pane, which discards its unsaved edit.
    if (next === 'usage' || next === 'compare') confirmLeave(() => setView(next));
    else setView(next === 'browse' ? undefined : next);
  }

  const pane = { selected: pathError(path) ? '/' : path, onSelect: select };
  const side = (
    <>
      {view === 'browse' && <OutlinePane {...pane} />}
      {/* While it is hidden, a search pauses and keeps its results. */}
      {(view === 'search' || hasSearch) && (
        <Activity mode={view === 'search' ? 'visible' : 'hidden'}>
          <TreeSearchPane {...pane} />
        </Activity>
      )}
    </>
  );

  return (
    <BulkProvider path={path} onSelect={select}>
      <PageHeader
        title={t('title')}
        actions={
          <OnlyInPresent>
            <RecentChanges />
          </OnlyInPresent>
        }
      >
        <SegmentedControl
          label={viewName('label')}
          value={view}
          options={views.map((value) => ({ value, label: viewName(value) }))}
          onChange={show}
        />
        <Breadcrumb path={path} onSelect={select} />
      </PageHeader>
      {view === 'usage' ? (
        <UsageView path={path} onSelect={select} />
      ) : view === 'compare' ? (
        <ClusterCompareView path={path} />
      ) : (
        <SplitPanes sideWidth="36%" side={side}>
          <NodePane key={path} path={path} onMove={setPath} />
        </SplitPanes>
      )}
    </BulkProvider>
  );
}
