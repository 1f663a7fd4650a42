import { SearchX } from 'lucide-react';
import { useTranslations } from 'use-intl';
import { useDescribeError } from '@/components/i18n/use-describe-error';
import { useCluster, useConnections } from '@/components/live';
import { EmptyState } from '@/components/ui/empty-state';
import { Loading } from '@/components/ui/live-view';
import { TextFilter } from '@/components/ui/log-filter-bar';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { useUrlState } from '@/components/ui/use-url-state';
import { subtreesWithRole } from '@/lib/model/access';
import { TOP_ORDERS } from '@/lib/model/top';
import { WithFiles } from '../files/with-files';
import { HistoryFilterBar } from '../period/history-filter-bar';
import { useHistoryFilter } from '../period/use-history-filter';
import { ChangeSampler } from './change-sampler';
import { LoggedWrites } from './logged-writes';
import { ServerLoadView } from './server-load-view';

const SOURCES = ['files', 'live'] as const;

export function TopTab() {
  const t = useTranslations('top');
  const tFilters = useTranslations('history.filters');
  const describe = useDescribeError();
  const { hasFiles, hasServers } = useCluster();
  const { cluster } = useConnections();
  const { path, session, from, to, pathError, isBadSession } = useHistoryFilter();
  const [sourceInUrl, setSource] = useUrlState('source');
  const [orderInUrl, setOrder] = useUrlState('by');
  if (!cluster) return <Loading />;

  const source = hasFiles && (sourceInUrl !== 'live' || !hasServers) ? 'files' : 'live';
  const order = orderInUrl === 'count' ? 'count' : 'bytes';
  const mistake = pathError ? describe(pathError) : source === 'files' && isBadSession && tFilters('badSession');
  const filter = { path: path ?? '/', session, from, to, order } as const;
  const sampledPath = path ?? subtreesWithRole(cluster.rights, 'viewer')[0] ?? '/';
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-x-4 gap-y-2 border-b px-4 py-2">
        {hasFiles && hasServers && (
          <SegmentedControl
            label={t('source')}
            value={source}
            options={SOURCES.map((value) => ({ value, label: t(`sources.${value}`) }))}
            onChange={(next) => setSource(next === 'files' ? undefined : next)}
          />
        )}
        <SegmentedControl
          label={t('order')}
          value={order}
          options={TOP_ORDERS.map((value) => ({ value, label: t(`orders.${value}`) }))}
          onChange={(next) => setOrder(next === 'bytes' ? undefined : next, { replace: true })}
        />
        {!hasFiles && (
          <p className="text-muted text-xs">{t.rich('withoutFiles', { code: (text) => <code>{text}</code> })}</p>
        )}
      </div>
      {source === 'live' ? (
        <div className="flex min-h-0 flex-1 flex-col gap-6 overflow-y-auto py-4">
          <ServerLoadView order={order} hasFiles={hasFiles}>
            <ChangeSampler path={sampledPath} mistake={mistake || undefined} order={order} hasFiles={hasFiles} />
          </ServerLoadView>
        </div>
      ) : (
        <WithFiles>
          <HistoryFilterBar names={['session']}>
            <TextFilter name="session" label={tFilters('session')} />
          </HistoryFilterBar>
          {mistake ? <EmptyState icon={SearchX} title={mistake} /> : <LoggedWrites filter={filter} />}
        </WithFiles>
      )}
    </>
  );
}
