import { useEffect, useMemo, useRef } from 'react';
import UPlot from 'uplot';
import { useFormatter } from 'use-intl';
import { COUNT_STEPS, cssVariable, type PlotOptions, TIME_AXIS, usePlot, VALUE_AXIS } from '@/components/ui/use-plot';
import { CHANGE_TYPES, type ChangeType } from '@/lib/model/history';
import type { ChangeCounts } from '@/lib/model/history-views';

const TYPE_COLOURS: Record<ChangeType, string> = {
  create: '--color-ok',
  setData: '--color-accent',
  setAcl: '--color-warn',
  delete: '--color-danger',
  createSession: '--color-muted',
  closeSession: '--color-line-strong',
};

/** The palette's colours are for text, and are too strong for an area. */
export function fillOf(type: ChangeType, lookUp = (property: string) => `var(${property})`): string {
  return `color-mix(in srgb, ${lookUp(TYPE_COLOURS[type])} 72%, ${lookUp('--color-surface')})`;
}

const HEIGHT = 104;
/** A shorter drag is a click. */
const MIN_DRAG_PX = 4;
/** So that one delete shows beside a thousand writes. */
const MIN_SHARE = 0.03;
const DAY_MS = 86_400_000;
/** Each series is drawn from the axis up, over the one before it, so the top of the stack comes first. */
const TOP_FIRST = CHANGE_TYPES.toReversed();

interface ChangePlotProps {
  label: string;
  counts: ChangeCounts;
  /** Periods whose changes are not known. */
  gaps: readonly { from: number; to: number }[];
  /** The bar under the pointer. It must keep its identity, and so must `onChoose`. */
  onPoint(bar: number | undefined): void;
  /** The first and the last bar of a drag, or the one that was clicked. */
  onChoose(first: number, last: number): void;
}

export function ChangePlot({ label, counts, gaps, onPoint, onChoose }: ChangePlotProps) {
  const format = useFormatter();
  const shown = useRef({ counts, gaps });

  const options = useMemo((): PlotOptions => {
    function barAt(plot: UPlot, left: number): number {
      const { start, step, bars } = shown.current.counts;
      return Math.max(0, Math.min(bars - 1, Math.floor((plot.posToVal(left, 'x') - start) / step)));
    }

    function chooseOnRelease(plot: UPlot) {
      plot.over.style.cursor = 'crosshair';
      plot.over.addEventListener('click', ({ offsetX }) => onChoose(barAt(plot, offsetX), barAt(plot, offsetX)));
    }

    function chooseDragged(plot: UPlot) {
      const { left, width } = plot.select;
      if (width >= MIN_DRAG_PX) onChoose(barAt(plot, left), barAt(plot, left + width));
      plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    }

    function shadeGaps(plot: UPlot) {
      plot.ctx.fillStyle = cssVariable('--color-warn-soft')();
      const { left, top, width, height } = plot.bbox;
      const xOf = (time: number) => Math.max(left, Math.min(left + width, plot.valToPos(time, 'x', true)));
      for (const { from, to } of shown.current.gaps) plot.ctx.fillRect(xOf(from), top, xOf(to) - xOf(from), height);
    }

    function formatTick(time: number, step: number): string {
      const date = new Date(time);
      const isMidnight = date.getHours() + date.getMinutes() + date.getSeconds() === 0;
      if (step >= DAY_MS || isMidnight) return format.dateTime(time, { month: 'short', day: 'numeric' });
      return format.dateTime(time, { timeStyle: step < 60_000 ? 'medium' : 'short', hourCycle: 'h23' });
    }

    return {
      height: HEIGHT,
      padding: [8, 28, 0, 0],
      cursor: { y: false, points: { show: false }, drag: { x: true, y: false, setScale: false, dist: MIN_DRAG_PX } },
      scales: {
        x: { range: () => timeRangeOf(shown.current.counts) },
        y: { range: (_plot, _min, max) => [0, Math.max(2, max)] },
      },
      axes: [
        {
          ...TIME_AXIS,
          space: ({ bbox }) => Math.max(80, bbox.width / devicePixelRatio / shown.current.counts.bars),
          values: (_plot, ticks, _axis, _space, step) => ticks.map((time) => formatTick(time, step)),
        },
        {
          ...VALUE_AXIS,
          size: 48,
          incrs: COUNT_STEPS,
          values: (_, ticks) => ticks.map((value) => format.number(value, { notation: 'compact' })),
        },
      ],
      series: [
        {},
        ...TOP_FIRST.map((type) => ({
          fill: () => fillOf(type, (property) => cssVariable(property)()),
          width: 0,
          paths: UPlot.paths.bars?.({ size: [0.8, 40] }),
          points: { show: false },
        })),
      ],
      hooks: {
        ready: [chooseOnRelease],
        drawClear: [shadeGaps],
        setSelect: [chooseDragged],
        setCursor: [({ cursor: { idx } }) => onPoint(idx ?? undefined)],
      },
    };
  }, [format, onPoint, onChoose]);

  const { container, plot } = usePlot(options);
  useEffect(() => {
    shown.current = { counts, gaps };
    plot?.setData(stacked(counts));
  }, [plot, counts, gaps]);

  return (
    <div ref={container} role="img" aria-label={label} className="h-26 overflow-hidden [&_.u-select]:bg-accent/20!" />
  );
}

function timeRangeOf({ start, step, bars }: ChangeCounts): [number, number] {
  return [start, start + step * bars];
}

/** The middle of each bar, and then the top of each type's part of it. */
function stacked({ start, step, bars, series }: ChangeCounts): UPlot.AlignedData {
  const tops = Array.from({ length: bars }, () => 0);
  const highest = Math.max(...tops.map((_, bar) => series.reduce((sum, { counts }) => sum + (counts[bar] ?? 0), 0)));
  const columns = CHANGE_TYPES.map((type) => {
    const counts = series.find((one) => one.type === type)?.counts;
    return tops.map((below, bar) => {
      const count = counts?.[bar];
      if (!count) return null;
      tops[bar] = below + Math.max(count, highest * MIN_SHARE);
      return tops[bar];
    });
  });
  return [tops.map((_, bar) => start + (bar + 0.5) * step), ...columns.toReversed()];
}
