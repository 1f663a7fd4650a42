import { useSearchParams } from 'next/navigation';
import { useTranslations } from 'use-intl';
import { ChoiceFilter, FilterBar, TextFilter, timeOf } from '@/components/ui/filter-bar';
import { AUDIT_OUTCOMES, type AuditFilter } from '@/lib/model/audit';

/** `?user=ann&action=config.&outcome=denied&path=/jobs&from=2030-01-31T22:00:00.000Z&to=…` */
export function useFilter(): AuditFilter {
  const parameters = useSearchParams();
  const text = (name: string) => parameters.get(name)?.trim() || undefined;
  return {
    user: text('user'),
    action: text('action'),
    outcome: AUDIT_OUTCOMES.find((known) => known === text('outcome')),
    path: text('path'),
    from: timeOf(text('from')),
    to: timeOf(text('to')),
  };
}

export function Filters({ filter }: { filter: AuditFilter }) {
  const t = useTranslations('audit');
  const outcomes = AUDIT_OUTCOMES.map((value) => ({ value, label: t(`outcomes.${value}`) }));
  return (
    <FilterBar filter={filter}>
      <ChoiceFilter
        name="outcome"
        label={t('columns.outcome')}
        value={filter.outcome}
        all={t('allOutcomes')}
        options={outcomes}
      />
      {(['user', 'action', 'path'] as const).map((name) => (
        <TextFilter key={name} name={name} label={t(`columns.${name}`)} />
      ))}
    </FilterBar>
  );
}
