import type { KeyboardEvent } from 'react';

/** Props for the button in each row of a long list. Tab stops at one of them, and the arrow keys open the others. */
export function steppedRow(isTabStop: boolean) {
  return { 'data-row': true, tabIndex: isTabStop ? 0 : -1, onKeyDown: openNeighbour };
}

function openNeighbour(event: KeyboardEvent<HTMLElement>): void {
  // A log has an `ol` for each day, within one `section`.
  const rows = [...(event.currentTarget.closest('ul, section')?.querySelectorAll<HTMLElement>('[data-row]') ?? [])];
  const at = rows.indexOf(event.currentTarget);
  const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: rows.length - 1 }[event.key];
  if (next === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  rows[next]?.focus();
  rows[next]?.click();
}
