import { X } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { ClearFilters, QuickRanges, TextFilter, TimeFilter } from '@/components/ui/log-filter-bar';
import { SECOND_MS } from '@/components/ui/log-filter-times';
import { useUrlState } from '@/components/ui/use-url-state';
import { isHexId } from './use-history-filter';

/** The path, the fields in `children`, which keep the query parameters in `names`, and then the period. */
export function HistoryFilterBar({ names = [], children }: { names?: string[]; children?: ReactNode }) {
  const t = useTranslations('history.filters');
  const parameters = useSearchParams();
  const filter = ['path', 'from', 'to', ...names].map((name) => [name, parameters.get(name) ?? undefined]);
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-x-4 gap-y-2 border-b px-4 py-2">
      <div className="flex min-w-0 flex-1 basis-md gap-2 max-sm:flex-wrap max-sm:*:first:max-w-none max-sm:*:first:basis-full">
        <TextFilter name="path" label={t('path')} />
        {children}
      </div>
      <div className="flex flex-wrap items-center gap-2">
        <QuickRanges />
        <InstantFilter name="from" />
        <InstantFilter name="to" />
        <ClearFilters filter={Object.fromEntries(filter)} isCompact />
      </div>
    </div>
  );
}

/** A link may give a zxid in place of a time. */
function InstantFilter({ name }: { name: 'from' | 'to' }) {
  const t = useTranslations('history.filters');
  const [text, setText] = useUrlState(name);
  return (
    <div className="flex items-center gap-2">
      {isHexId(text) ? (
        <Button onClick={() => setText(undefined)}>
          {t(`${name}Zxid`, { zxid: text })}
          <X role="img" aria-hidden={false} aria-label={t('remove')} />
        </Button>
      ) : (
        <TimeFilter name={name} step={SECOND_MS} />
      )}
    </div>
  );
}
