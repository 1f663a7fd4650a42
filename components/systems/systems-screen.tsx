'use client';

import { useFormatter, useTranslations } from 'use-intl';
import { useInstant, useLiveWindow } from '@/components/live';
import { useScreen } from '@/components/shell/screens';
import { EmptyState } from '@/components/ui/empty-state';
import { FilterInput } from '@/components/ui/filter-input';
import { LiveView } from '@/components/ui/live-view';
import { Notice } from '@/components/ui/notice';
import { PageHeader } from '@/components/ui/page-header';
import { GreyWhenStale } from '@/components/ui/stale-data';
import { useUrlState, useUrlText } from '@/components/ui/use-url-state';
import { NoFilterMatch } from './no-filter-match';
import { SystemCard } from './system-card';
import { SystemDetails } from './system-details';

export function SystemsScreen() {
  const [kind] = useUrlState('kind');
  const [path = '/'] = useUrlState('path');
  return kind === undefined ? <SystemList /> : <SystemDetails key={kind + path} kind={kind} path={path} />;
}

function SystemList() {
  const t = useTranslations('systems');
  const [filter, setFilter] = useUrlText('filter');
  const live = useLiveWindow('systems.list', { filter });
  const hasFilter = filter !== '' || (live.data?.total ?? 0) > 1;
  return (
    <>
      <PageHeader
        title={t('title')}
        actions={hasFilter && <FilterInput label={t('filter')} value={filter} onChange={setFilter} />}
      >
        <p className="truncate text-muted">{t('subtitle')}</p>
      </PageHeader>
      <LiveView live={live} isEmpty={({ total }) => total === 0} empty={<NoSystems known={live.data?.known ?? []} />}>
        {({ systems, matching }) =>
          matching === 0 ? (
            <NoFilterMatch filter={live.input.filter ?? ''} onClear={() => setFilter('')} />
          ) : (
            <GreyWhenStale className="flex flex-col gap-3 overflow-y-auto p-4">
              <div className="grid gap-3 lg:grid-cols-2 2xl:grid-cols-3">
                {systems.map((system) => (
                  <SystemCard key={system.kind + system.path} system={system} />
                ))}
              </div>
              {matching > systems.length && <Notice>{t('omitted', { count: matching - systems.length })}</Notice>}
            </GreyWhenStale>
          )
        }
      </LiveView>
    </>
  );
}

function NoSystems({ known }: { known: readonly string[] }) {
  const t = useTranslations('systems');
  const isPast = useInstant() !== undefined;
  const description = t(isPast ? 'emptyHintInPast' : 'emptyHint', { known: useFormatter().list(known) });
  return <EmptyState icon={useScreen('systems').icon} title={t('empty')} description={description} />;
}
