import type { ReactNode } from 'react';
import { useFormatter } from 'use-intl';
import { HighlightNewRows } from './change-highlight';

interface DayGroupsProps<Entry> {
  entries: readonly Entry[];
  timeOf(entry: Entry): number;
  /** An `li`. */
  children(entry: Entry): ReactNode;
}

/** The entries of a log, below a heading for each day. They keep their order even where a clock went backwards. */
export function DayGroups<Entry>({ entries, timeOf, children }: DayGroupsProps<Entry>) {
  const format = useFormatter();
  const groups: { day: string; key: string; entries: Entry[] }[] = [];
  for (const entry of entries) {
    const day = format.dateTime(timeOf(entry), { dateStyle: 'full' });
    const last = groups.at(-1);
    if (last?.day === day) last.entries.push(entry);
    else groups.push({ day, key: day + groups.filter((group) => group.day === day).length, entries: [entry] });
  }
  return (
    <HighlightNewRows>
      {groups.map(({ day, key, entries }) => (
        <div key={key}>
          <h2 className="sticky top-0 z-10 border-b bg-canvas px-4 py-2 font-medium text-muted text-xs">{day}</h2>
          <ol className="border-b">{entries.map((entry) => children(entry))}</ol>
        </div>
      ))}
    </HighlightNewRows>
  );
}
