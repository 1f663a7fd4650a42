import { useEffect, useMemo } from 'react';
import { useFormatter } from 'use-intl';
import { COUNT_STEPS, cssVariable, type PlotOptions, TIME_AXIS, usePlot, VALUE_AXIS } from '@/components/ui/use-plot';
import { lineStyleOf } from './line-style';

interface TimeSeriesPlotProps {
  label: string;
  times: number[];
  columns: (number | null)[][];
  isCount: boolean;
  onPoint(at: number | undefined): void;
}

const HEIGHT = 128;
const MINUTE = 60_000;
/** Until there is an hour of samples the axis is shorter, down to this. */
const MIN_SPAN_MS = 3 * MINUTE;
const TIME_STEPS = [1, 2, 5, 10, 15, 30].map((minutes) => minutes * MINUTE);

export function TimeSeriesPlot({ label, times, columns, isCount, onPoint }: TimeSeriesPlotProps) {
  const format = useFormatter();
  const lines = columns.length;

  const options = useMemo(
    (): PlotOptions => ({
      height: HEIGHT,
      padding: [12, 8, 0, 0],
      cursor: { y: false, drag: { x: false }, points: { show: false }, sync: { key: 'ensemble' } },
      scales: {
        x: { range: ({ data: [all] }) => [Math.min(all[0] ?? 0, (all.at(-1) ?? 0) - MIN_SPAN_MS), all.at(-1) ?? 0] },
        y: { range: (_, _min, max) => [0, Math.max(1, max * 1.1)] },
      },
      axes: [
        {
          ...TIME_AXIS,
          incrs: TIME_STEPS,
          values: (_, ticks) => ticks.map((at) => format.dateTime(at, { timeStyle: 'short', hourCycle: 'h23' })),
        },
        {
          ...VALUE_AXIS,
          ...(isCount && { incrs: COUNT_STEPS }),
          values: (_, ticks) => ticks.map((value) => format.number(value, { notation: 'compact' })),
        },
      ],
      series: [
        {},
        ...Array.from({ length: lines }, (_, index) => {
          const { colour, dash } = lineStyleOf(index);
          return { stroke: cssVariable(colour), dash, width: 1.5, points: { show: false } };
        }),
      ],
      hooks: {
        setCursor: [({ cursor: { idx }, data }) => onPoint(typeof idx === 'number' ? data[0][idx] : undefined)],
      },
    }),
    [lines, isCount, format, onPoint],
  );
  const { container, plot } = usePlot(options);

  useEffect(() => {
    if (plot?.series.length === columns.length + 1) plot.setData([times, ...columns]);
  }, [plot, times, columns]);

  return <div ref={container} role="img" aria-label={label} className="h-32 overflow-hidden" />;
}
