import { SearchX } from 'lucide-react';
import { useDeferredValue } from 'react';
import { useTranslations } from 'use-intl';
import { useDescribeError } from '@/components/i18n/use-describe-error';
import { useLive } from '@/components/live';
import { EmptyState } from '@/components/ui/empty-state';
import { LiveView } from '@/components/ui/live-view';
import { ChoiceFilter, TextFilter } from '@/components/ui/log-filter-bar';
import type { TopicInput } from '@/server/actions/use-case-types';
import { WithFiles } from '../files/with-files';
import { ChangeChart } from '../period/change-chart';
import { HistoryFilterBar } from '../period/history-filter-bar';
import { CHANGE_KINDS, useHistoryFilter } from '../period/use-history-filter';
import { ListAndDetails } from '../versions/version-list';
import { ChangeDetails } from './change-details';
import { ChangeList } from './change-list';
import { useOpenChange } from './use-open-change';

export function ChangesTab() {
  const t = useTranslations('history');
  const describe = useDescribeError();
  const { kind, pathError, isBadSession, ...given } = useHistoryFilter();
  const filter = { ...given, recursive: true };
  const mistake = pathError ? describe(pathError) : isBadSession && t('filters.badSession');
  const { openId } = useOpenChange();
  return (
    <WithFiles>
      {/* A phone has no room for these and an open change. */}
      <div className={openId && !mistake ? 'max-sm:hidden' : undefined}>
        <HistoryFilterBar names={['session', 'kind']}>
          <TextFilter name="session" label={t('filters.session')} />
          <ChoiceFilter
            name="kind"
            label={t('filters.kind')}
            value={kind}
            all={t('filters.allKinds')}
            options={CHANGE_KINDS.map((value) => ({ value, label: t(`filters.kinds.${value}`) }))}
          />
        </HistoryFilterBar>
        {!mistake && <ChangeChart filter={filter} />}
      </div>
      {mistake ? (
        <EmptyState icon={SearchX} title={mistake} />
      ) : (
        <Changes key={JSON.stringify(filter)} filter={filter} />
      )}
    </WithFiles>
  );
}

function Changes({ filter }: { filter: TopicInput<'history.changes'> }) {
  const t = useTranslations('history');
  // A burst of writes replaces every row. Deferring lets React render them in slices, so the page stays responsive.
  const live = useDeferredValue(useLive('history.changes', filter));
  const { openId, open } = useOpenChange();
  const list = (
    <LiveView
      live={live}
      isEmpty={({ entries }) => entries.length === 0}
      empty={<EmptyState icon={SearchX} title={t('noMatch')} description={t('noMatchHint')} />}
    >
      {(latest) => <ChangeList {...{ latest, filter, openId }} isHeld={openId !== undefined} onOpen={open} />}
    </LiveView>
  );
  return (
    <ListAndDetails isWide list={list}>
      {openId && <ChangeDetails key={openId} id={openId} listedPath={filter.path} onClose={() => open(undefined)} />}
    </ListAndDetails>
  );
}
