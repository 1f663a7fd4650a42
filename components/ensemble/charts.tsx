import { useMemo, useState } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { FIGURES, type Figure, type Sample, seriesOf } from '@/lib/model/ensemble/history';
import type { EnsembleView } from '@/lib/model/ensemble/types';
import { Plot } from './plot';
import { Swatch } from './series';
import { useHistory } from './use-history';

export function Charts({ view }: { view: EnsembleView }) {
  const t = useTranslations('ensemble.charts');
  const format = useFormatter();
  const history = useHistory(view);
  const [pointedAt, setPointedAt] = useState<number>();
  const addresses = useMemo(() => view.servers.map(({ address }) => address), [view]);
  const figures = FIGURES.filter((figure) => figure !== 'lag' || addresses.length > 1);
  return (
    <div className="flex flex-col gap-2">
      <div className="flex items-baseline gap-3">
        <h2 className="font-medium">{t('title')}</h2>
        <span className="text-muted text-xs tabular-nums">
          {pointedAt ? format.dateTime(pointedAt, { timeStyle: 'medium', hourCycle: 'h23' }) : t('hint')}
        </span>
      </div>
      <div className="grid gap-3 md:grid-cols-2 xl:grid-cols-3">
        {figures.map((figure) => (
          <Chart key={figure} {...{ figure, history, addresses, pointedAt }} onPoint={setPointedAt} />
        ))}
      </div>
    </div>
  );
}

interface ChartProps {
  figure: Figure;
  history: readonly Sample[];
  addresses: readonly string[];
  /** The time under the pointer, in any chart. */
  pointedAt: number | undefined;
  onPoint(at: number | undefined): void;
}

function Chart({ figure, history, addresses, pointedAt, onPoint }: ChartProps) {
  const t = useTranslations('ensemble');
  const format = useFormatter();
  const series = useMemo(() => seriesOf(history, figure, addresses), [history, figure, addresses]);
  const name = figure === 'latency' ? t('charts.latency') : t(`figures.${figure}`);
  const row = pointedAt === undefined ? -1 : series.times.indexOf(pointedAt);
  const hasValues = series.columns.some((column) => column.some((value) => value !== null));
  return (
    <figure className="min-w-0 rounded-lg border p-3 pb-1">
      <figcaption className="flex flex-wrap items-center gap-x-3 text-xs">
        <span className="mr-auto font-medium">{name}</span>
        {addresses.map((address, index) => {
          const value = series.columns[index]?.at(row) ?? null;
          if (value === null) return null;
          return (
            <span key={address} title={address} className="flex items-center gap-1 text-muted tabular-nums">
              <Swatch index={index} />
              {format.number(value, { maximumFractionDigits: 1 })}
            </span>
          );
        })}
      </figcaption>
      {hasValues ? (
        <Plot
          {...series}
          label={t('charts.label', { figure: name })}
          isCount={figure !== 'latency'}
          onPoint={onPoint}
        />
      ) : (
        <p className="grid h-32 place-items-center text-muted text-xs">{t('charts.none')}</p>
      )}
    </figure>
  );
}
