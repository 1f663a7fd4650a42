import { ZoomOut } from 'lucide-react';
import { useMemo, useState } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useLive, useLiveWindow } from '@/components/live';
import { Button } from '@/components/ui/button';
import { useStableActions } from '@/components/ui/use-stable-actions';
import { setUrlState } from '@/components/ui/use-url-state';
import type { LogSpan } from '@/lib/model/history';
import type { ChangeCounts } from '@/lib/model/history-views';
import type { TopicInput } from '@/server/actions/use-case-types';
import { CoverageSummary } from '../files/coverage-summary';
import { ChangePlot, fillOf } from './change-plot';
import { setPeriod } from './use-history-filter';

const NO_COUNTS: ChangeCounts = { start: 0, step: 1, bars: 0, series: [] };

/** The changes that pass the filter, over time. A drag or a click narrows the period. */
export function ChangeChart({ filter }: { filter: TopicInput<'history.counts'> }) {
  const t = useTranslations('history.chart');
  const tTypes = useTranslations('versions.types');
  const format = useFormatter();
  const { data = NO_COUNTS, input } = useLiveWindow('history.counts', filter);
  // The bars stand still under the pointer, so that a drag chooses what the user saw.
  const [pointed, setPointed] = useState<{ input: typeof input; counts: ChangeCounts; bar: number }>();
  const { counts, bar } = pointed?.input === input ? pointed : { counts: data, bar: undefined };
  const { start, step } = counts;
  const actions = useStableActions({
    onPoint: (next: number | undefined) => setPointed(next === undefined ? undefined : { input, counts, bar: next }),
    onChoose: (first: number, last: number) => setPeriod(start + first * step, start + (last + 1) * step),
  });
  const spans = useLive('history.status', {}).data?.changes;
  const gaps = useMemo(() => gapsBetween(spans ?? []), [spans]);

  return (
    <div className="shrink-0 border-b">
      <div className="flex min-h-9 flex-wrap items-center gap-x-4 gap-y-1 px-4 pt-1.5 text-xs">
        <ul aria-label={t('totals')} className="flex flex-wrap gap-x-4 empty:hidden">
          {counts.series.map(({ type, counts }) => (
            <li key={type} className="flex items-center gap-1.5 text-muted">
              <span className="size-2 rounded-xs" style={{ background: fillOf(type) }} />
              <span className="font-medium text-fg tabular-nums">
                {format.number(bar === undefined ? counts.reduce((sum, count) => sum + count, 0) : (counts[bar] ?? 0))}
              </span>
              {tTypes(type)}
            </li>
          ))}
        </ul>
        {gaps.some(({ from, to }) => to > start && from < start + counts.bars * step) && (
          <p className="flex items-center gap-1.5 text-muted">
            <span className="size-2 rounded-xs border border-warn bg-warn-soft" />
            {t('gap')}
          </p>
        )}
        <p className="min-w-0 flex-1 basis-0 truncate text-muted tabular-nums max-sm:hidden">
          {bar === undefined
            ? t('hint')
            : format.dateTimeRange(start + bar * step, start + (bar + 1) * step, {
                dateStyle: 'medium',
                timeStyle: 'medium',
                hourCycle: 'h23',
              })}
        </p>
        {(filter.from ?? filter.to) && (
          <Button
            size="sm"
            variant="ghost"
            icon={ZoomOut}
            onClick={() => setUrlState({ from: undefined, to: undefined })}
          >
            {t('zoomOut')}
          </Button>
        )}
        <CoverageSummary />
      </div>
      {counts === NO_COUNTS ? (
        <div className="mx-4 mb-2 h-24 rounded-md bg-canvas" />
      ) : (
        <ChangePlot label={t('label')} counts={counts} gaps={gaps} {...actions} />
      )}
    </div>
  );
}

function gapsBetween(spans: LogSpan[]) {
  return spans.slice(1).map(({ from }, index) => ({ from: spans[index]?.to.time ?? from.time, to: from.time }));
}
