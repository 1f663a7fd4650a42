'use client';

import { SearchX } from 'lucide-react';
import { useDeferredValue, useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useLive } from '@/components/live';
import { sampleLockCommand } from '@/components/locks/sample-lock-command';
import { useScreen } from '@/components/shell/screens';
import { afterPause } from '@/components/ui/after-pause';
import { EmptyState } from '@/components/ui/empty-state';
import { LiveView } from '@/components/ui/live-view';
import { isFiltered } from '@/components/ui/log-filter-bar';
import { ErrorNotice } from '@/components/ui/notice';
import { PageHeader } from '@/components/ui/page-header';
import { LOG_PAGE_SIZE } from '@/components/ui/pausable-list';
import { ActivityFilters, type ActivityUrlFilter, useActivityFilter, useActivityRequest } from './activity-filters';
import { ActivityList } from './activity-list';
import { PinsDialog } from './pins-dialog';
import { RetentionNote } from './retention-note';

const TYPING_PAUSE_MS = 250;

export function ActivityScreen() {
  const t = useTranslations('activity');
  const filter = useActivityFilter();
  const searched = { ...filter, q: useDebounced(filter.q) };
  return (
    <>
      <PageHeader title={t('title')} actions={<PinsDialog />}>
        <p className="truncate text-muted">{t('subtitle')}</p>
      </PageHeader>
      <ActivityFilters filter={filter} />
      <ActivityResults key={JSON.stringify(searched)} filter={searched} />
    </>
  );
}

/** A search may read the whole log, so it waits for a pause in the typing. */
function useDebounced(text: string | undefined): string | undefined {
  const [debounced, setDebounced] = useState(text);
  useEffect(() => afterPause(TYPING_PAUSE_MS, () => setDebounced(text)), [text]);
  return text && debounced;
}

function ActivityResults({ filter }: { filter: ActivityUrlFilter }) {
  const t = useTranslations('activity');
  const { icon } = useScreen('activity');
  const query = useActivityRequest(filter);
  // A burst of events replaces every row. Deferring lets React render them in slices, so the page stays responsive.
  const live = useDeferredValue(useLive('activity.latest', { ...query, limit: LOG_PAGE_SIZE }));
  const end = <RetentionNote reach={live.data?.reach} from={filter.from} />;
  const empty = isFiltered(filter) ? (
    <EmptyState
      icon={SearchX}
      title={t('noMatch')}
      description={
        <>
          {end}
          <span className="mt-2 block">{t('scope')}</span>
        </>
      }
    />
  ) : (
    <EmptyState
      icon={icon}
      title={t('empty.title')}
      description={t('empty.description')}
      command={sampleLockCommand(5)}
    />
  );
  return (
    <>
      {live.data?.error && <ErrorNotice flush error={live.data.error} />}
      <LiveView live={live} isEmpty={({ entries }) => entries.length === 0} empty={empty}>
        {(latest) => <ActivityList latest={latest} query={query} end={end} />}
      </LiveView>
    </>
  );
}
