import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { runQuery } from '@/components/live';
import { DayGroups } from '@/components/ui/day-groups';
import { Notice } from '@/components/ui/notice';
import { LOG_PAGE_SIZE, PausablePane, usePausableList } from '@/components/ui/pausable-list';
import type { ActivityPage } from '@/lib/model/activity/entry';
import type { ActivityRequest } from './activity-filters';
import { ActivityRow } from './activity-row';
import { noticedAt } from './problem-start';

export function ActivityList({ latest, query, end }: { latest: ActivityPage; query: ActivityRequest; end: ReactNode }) {
  const t = useTranslations('activity');
  const list = usePausableList(latest, {
    keyOf: ({ id }) => id,
    isNewer: (one, other) => one.id > other.id,
    readOlder: (last) => runQuery('activity.older', { ...query, before: last?.id, limit: LOG_PAGE_SIZE }),
  });
  return (
    <>
      {!list.hasOlder && list.entries.every(({ mayHideMatch }) => mayHideMatch) && (
        <Notice flush>{t('onlyIncomplete')}</Notice>
      )}
      <PausablePane list={list} label={t('list')} end={end}>
        <DayGroups entries={list.entries} timeOf={noticedAt}>
          {(entry) => <ActivityRow key={entry.id} entry={entry} withClock />}
        </DayGroups>
      </PausablePane>
    </>
  );
}
