/** How `zoodeck top` prints its numbers and its tables. */
import { printLines, printTable, type TableRow } from '../output';

const UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];

export function formatBytes(bytes: number): string {
  const power = Math.max(
    0,
    UNITS.findLastIndex((_, index) => Math.abs(bytes) >= 1024 ** index),
  );
  return `${(bytes / 1024 ** power).toFixed(power === 0 ? 0 : 1)} ${UNITS[power]}`;
}

export function formatRate(perSecond: number): string {
  return String(Number(perSecond.toFixed(Math.abs(perSecond) < 100 ? 1 : 0)));
}

export function signed(value: number, format: (value: number) => string = String): string {
  return value > 0 ? `+${format(value)}` : format(value);
}

export function formatShare(part: number, whole: number): string {
  const percent = (100 * part) / whole;
  return percent < 1 ? '<1%' : `${Math.floor(percent)}%`;
}

/** Without rows it prints nothing. */
export async function printSection(title: string, header: readonly string[], rows: readonly TableRow[]): Promise<void> {
  if (rows.length === 0) return;
  await printLines(['', title]);
  await printTable(header, rows);
}
