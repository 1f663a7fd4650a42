import { useSearchParams } from 'next/navigation';
import { useTranslations } from 'use-intl';
import { ChoiceFilter, FilterBar, TextFilter, timeOf } from '@/components/ui/filter-bar';
import { ACTIVITY_KINDS } from '@/lib/model/activity/entry';

export type Filter = ReturnType<typeof useFilter>;

/** `?kind=slot&path=/jobs&from=2030-01-31T22:00:00.000Z&to=…` */
export function useFilter() {
  const parameters = useSearchParams();
  const text = (name: string) => parameters.get(name)?.trim() || undefined;
  return {
    kind: ACTIVITY_KINDS.find((known) => known === text('kind')),
    path: text('path'),
    from: timeOf(text('from')),
    to: timeOf(text('to')),
  };
}

export function Filters({ filter }: { filter: Filter }) {
  const t = useTranslations('activity');
  const kinds = ACTIVITY_KINDS.map((value) => ({ value, label: t(`kinds.${value}`) }));
  return (
    <FilterBar filter={filter}>
      <ChoiceFilter name="kind" label={t('filter.kind')} value={filter.kind} all={t('filter.all')} options={kinds} />
      <TextFilter name="path" label={t('filter.path')} />
    </FilterBar>
  );
}
