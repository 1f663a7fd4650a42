import { useQuery } from '@tanstack/react-query';
import { CircleCheck, RefreshCw, SearchX } from 'lucide-react';
import { useState } from 'react';
import { useTranslations } from 'use-intl';
import { useDescribeError } from '@/components/i18n/use-describe-error';
import { liveResultOf, retryIfUnavailable, runQuery } from '@/components/live';
import { DifferenceButton } from '@/components/tree/compare/difference-button';
import { Badge, type Tone } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { LiveView } from '@/components/ui/live-view';
import { Notice } from '@/components/ui/notice';
import { steppedRow } from '@/components/ui/stepped-row';
import { NODE_CHANGE_TYPES } from '@/lib/model/history';
import type { DifferenceKind, InstantComparison } from '@/lib/model/history-views';
import type { QueryInput } from '@/server/actions/use-case-types';
import { PositionText } from '../files/coverage-summary';
import { WithFiles } from '../files/with-files';
import { ChangeChart } from '../period/change-chart';
import { HistoryFilterBar } from '../period/history-filter-bar';
import { useHistoryFilter } from '../period/use-history-filter';
import { RestoreButton } from '../restore/restore-button';
import { ListAndDetails } from '../versions/version-list';
import { InstantDifference } from './instant-difference';

const TONES: Record<DifferenceKind, Tone> = { removed: 'danger', added: 'ok', changed: 'accent', acl: 'warn' };

/** How a subtree at the end of the period differs from what it was at the start. */
export function CompareTab() {
  const describe = useDescribeError();
  const { path = '/', from, to, pathError } = useHistoryFilter();
  return (
    <WithFiles>
      <HistoryFilterBar />
      {pathError ? (
        <EmptyState icon={SearchX} title={describe(pathError)} />
      ) : (
        <>
          <ChangeChart filter={{ path, from, to, recursive: true, types: [...NODE_CHANGE_TYPES] }} />
          <Comparison key={JSON.stringify([path, from, to])} request={{ path, from, to }} />
        </>
      )}
    </WithFiles>
  );
}

function Comparison({ request }: { request: QueryInput<'history.compare'> }) {
  const t = useTranslations('history.compare');
  const query = useQuery({
    queryKey: ['instants', request],
    queryFn: ({ signal }) => runQuery('history.compare', request, signal),
    refetchInterval: retryIfUnavailable,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const { path } = request;
  return (
    <LiveView live={liveResultOf(query.data)}>
      {(comparison) => (
        <>
          <div className="flex shrink-0 flex-wrap items-center gap-x-4 gap-y-1 border-b px-4 py-2">
            <p>
              <PositionText position={comparison.from} /> <span className="px-1 text-muted">{t('until')}</span>{' '}
              <PositionText position={comparison.to} />
            </p>
            <p role="status" className="flex-1 basis-64 text-muted text-xs">
              {t('counts', comparison.counts)}
            </p>
            {!request.to && (
              <Button
                size="sm"
                variant="ghost"
                icon={RefreshCw}
                pending={query.isFetching}
                onClick={() => query.refetch()}
              >
                {t('again')}
              </Button>
            )}
            {path !== '/' && comparison.total > 0 && (
              <RestoreButton size="sm" path={path} at={{ zxid: comparison.from.zxid }}>
                {t('restoreAll')}
              </RestoreButton>
            )}
          </div>
          {comparison.hidden > 0 && <Notice flush>{t('hidden', { count: comparison.hidden })}</Notice>}
          {comparison.total === 0 ? (
            <EmptyState icon={CircleCheck} title={t('same')} description={t('sameHint')} />
          ) : (
            <Differences comparison={comparison} />
          )}
        </>
      )}
    </LiveView>
  );
}

function Differences({ comparison: { from, to, differences, total } }: { comparison: InstantComparison }) {
  const t = useTranslations('history.compare');
  const [chosenPath, setChosenPath] = useState<string>();
  const open = differences.find(({ path }) => path === chosenPath) ?? differences[0];
  const list = (
    <>
      <ul aria-label={t('list')} className="relative min-h-0 overflow-y-auto p-2.5">
        {differences.map(({ path, kinds }) => (
          <li key={path} className="flex">
            <DifferenceButton
              {...steppedRow(path === open?.path)}
              path={path}
              isOpen={path === open?.path}
              onOpen={() => setChosenPath(path)}
            >
              {kinds.map((kind) => (
                <Badge key={kind} tone={TONES[kind]}>
                  {t(`kinds.${kind}`)}
                </Badge>
              ))}
            </DifferenceButton>
          </li>
        ))}
      </ul>
      {total > differences.length && (
        <Notice className="m-2">{t('truncated', { shown: differences.length, total })}</Notice>
      )}
    </>
  );
  return (
    <ListAndDetails isWide list={list}>
      {open && <InstantDifference key={open.path + to.zxid} path={open.path} from={from.zxid} to={to.zxid} />}
    </ListAndDetails>
  );
}
