import { cpus, totalmem } from 'node:os';
import type { Figure } from './figure';

const { format } = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

/** A Markdown table's head, under the machine that it is true of. */
export function heading(): string {
  const machine = `${cpus().length} × ${cpus()[0]?.model}, ${format(totalmem() / 2 ** 30)} GiB, Node ${process.version}`;
  return `${machine}\n\n| Work | Zoodeck | Baseline | Ratio | Target |\n|---|---|---|---|---|`;
}

export function row({ work, unit, value, baseline, target }: Figure): string {
  const amount = (number: number) => `${format(number)} ${unit}`.trim();
  const judged = baseline ? value / baseline.value : value;
  const cells = [
    work,
    amount(value),
    baseline ? `${amount(baseline.value)}, ${baseline.name}` : '',
    baseline ? ratio(judged) : '',
    target ? verdict(judged, target, baseline ? ratio : amount) : '',
  ];
  return `| ${cells.join(' | ')} |`;
}

function ratio(number: number): string {
  return number > 0 && number < 0.5 ? `1/${format(1 / number)}` : format(number);
}

function verdict(judged: number, target: NonNullable<Figure['target']>, show: (bound: number) => string): string {
  const [bound, isMet] =
    'atMost' in target
      ? [`≤ ${show(target.atMost)}`, judged <= target.atMost]
      : [`≥ ${show(target.atLeast)}`, judged >= target.atLeast];
  return `${bound}: ${isMet ? 'met' : '**missed**'}`;
}
