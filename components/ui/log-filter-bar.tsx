/** The filters above a log. Each is kept in the query parameter of its name, so a link carries them. */
import { CalendarClock, X } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { type ReactNode, useId } from 'react';
import { useTranslations } from 'use-intl';
import { Button, IconButton } from './button';
import { Input, Select } from './field';
import { FilterInput } from './filter-input';
import { MINUTE_MS, parseFilterEndTime, parseFilterTime, SECOND_MS } from './log-filter-times';
import { Menu, MenuItem } from './menu';
import { setUrlState, useUrlText } from './use-url-state';

const RANGE_MINUTES = { '15m': 15, '1h': 60, '24h': 24 * 60, '7d': 7 * 24 * 60 };

/** What every log is filtered by: the search `q`, and the period from `from` to the end of the minute `to`. */
export function useLogFilter() {
  const parameters = useSearchParams();
  const text = (name: string) => parameters.get(name)?.trim() || undefined;
  return { text, common: { q: text('q'), from: parseFilterTime(text('from')), to: parseFilterEndTime(text('to')) } };
}

/** The search, the fields in `children`, then the period. */
export function LogFilterBar({ filter, children }: { filter: object; children: ReactNode }) {
  const t = useTranslations('ui.filters');
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-x-4 gap-y-2 border-b px-4 py-2">
      <div className="flex min-w-0 max-w-4xl flex-1 basis-xl gap-2">
        <TextFilter name="q" label={t('search')} />
        {children}
      </div>
      <div className="flex flex-wrap items-center gap-2">
        <QuickRanges />
        <TimeFilter name="from" />
        <TimeFilter name="to" />
        <ClearFilters filter={filter} />
      </div>
    </div>
  );
}

export function ClearFilters({ filter, isCompact }: { filter: object; isCompact?: boolean }) {
  const t = useTranslations('ui.filters');
  const clear = () => setUrlState(Object.fromEntries(Object.keys(filter).map((name) => [name, undefined])));
  const props = { icon: X, className: isFiltered(filter) ? undefined : 'invisible', onClick: clear };
  return isCompact ? (
    <IconButton label={t('clear')} {...props} />
  ) : (
    <Button variant="ghost" {...props}>
      {t('clear')}
    </Button>
  );
}

export function TextFilter({ name, label }: { name: string; label: string }) {
  const [text, setText] = useUrlText(name);
  return <FilterInput label={label} value={text} onChange={setText} />;
}

interface ChoiceFilterProps {
  name: string;
  label: string;
  value: string | undefined;
  /** What to call the choice of no filter. */
  all: string;
  options: { value: string; label: string }[];
}

export function ChoiceFilter({ name, label, value = '', all, options }: ChoiceFilterProps) {
  return (
    <Select
      aria-label={label}
      className="shrink-0"
      value={value}
      onChange={({ target }) => setUrlState({ [name]: target.value || undefined })}
    >
      <option value="">{all}</option>
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </Select>
  );
}

/** A range sets a fixed start, so a link to it shows the same entries later. */
export function QuickRanges() {
  const t = useTranslations('ui.filters');
  const choose = (minutes: number) => {
    const from = (Math.floor(Date.now() / MINUTE_MS) - minutes) * MINUTE_MS;
    setUrlState({ from: new Date(from).toJSON(), to: undefined });
  };
  return (
    <Menu align="start" trigger={<IconButton icon={CalendarClock} label={t('range')} />}>
      {(Object.keys(RANGE_MINUTES) as (keyof typeof RANGE_MINUTES)[]).map((range) => (
        <MenuItem key={range} onSelect={() => choose(RANGE_MINUTES[range])}>
          {t(`ranges.${range}`)}
        </MenuItem>
      ))}
    </Menu>
  );
}

/** The URL has the time with its zone, so a link means the same in every time zone. */
export function TimeFilter({ name, step = MINUTE_MS }: { name: 'from' | 'to'; step?: number }) {
  const t = useTranslations('ui.filters');
  const id = useId();
  const [text, setText] = useUrlText(name);
  const time = name === 'to' ? parseFilterEndTime(text, step) : parseFilterTime(text);
  const local = time === undefined ? undefined : new Date(time - new Date(time).getTimezoneOffset() * MINUTE_MS);
  return (
    <>
      <label htmlFor={id} className="whitespace-nowrap text-muted text-xs">
        {t(name)}
      </label>
      <Input
        id={id}
        type="datetime-local"
        step={step / SECOND_MS}
        max="9999-12-31T23:59"
        className={local ? undefined : 'not-focus:text-muted'}
        value={local?.toJSON()?.slice(0, step < MINUTE_MS ? 19 : 16) ?? ''}
        onChange={({ target }) => setText(new Date(target.value).toJSON() ?? '')}
      />
    </>
  );
}

export function isFiltered(filter: object): boolean {
  return Object.values(filter).some((value) => value !== undefined);
}
