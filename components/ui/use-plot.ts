import { useEffect, useRef, useState } from 'react';
import UPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';

/** A canvas knows no CSS properties, so each is looked up whenever it is drawn. */
export const cssVariable = (property: string) => () =>
  getComputedStyle(document.documentElement).getPropertyValue(property);

const AXIS = {
  font: '11px "Inter Variable", sans-serif',
  stroke: cssVariable('--color-muted'),
  ticks: { show: false },
};
export const TIME_AXIS = { ...AXIS, size: 24, space: 70, grid: { show: false } };
export const VALUE_AXIS = { ...AXIS, size: 38, space: 24, grid: { stroke: cssVariable('--color-line'), width: 1 } };
export const COUNT_STEPS = Array.from({ length: 12 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();

export type PlotOptions = Omit<UPlot.Options, 'width'>;

/** A chart over time that follows its container's width and the theme. It is made anew whenever `options` changes. */
export function usePlot(options: PlotOptions) {
  const container = useRef<HTMLDivElement>(null);
  const [plot, setPlot] = useState<UPlot>();

  useEffect(() => {
    const element = container.current;
    if (!element) return;
    const size = () => ({ width: element.clientWidth, height: options.height });
    const created = new UPlot({ ms: 1, legend: { show: false }, ...options, ...size() }, undefined, element);
    const resizes = new ResizeObserver(() => created.setSize(size()));
    resizes.observe(element);
    const theme = matchMedia('(prefers-color-scheme: dark)');
    const redraw = () => created.redraw();
    theme.addEventListener('change', redraw);
    setPlot(created);
    return () => {
      theme.removeEventListener('change', redraw);
      resizes.disconnect();
      created.destroy();
    };
  }, [options]);

  return { container, plot };
}
