/** The filters above a log. Each is kept in the query parameter of its name, so a link carries them. */
import { X } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from './button';
import { Input, Select } from './field';
import { FilterInput } from './filter-input';
import { setUrlState, useUrlText } from './use-url-state';

/** The fields in `children`, then the period `from`–`to`. */
export function FilterBar({ filter, children }: { filter: object; children: ReactNode }) {
  const t = useTranslations('ui.filters');
  const clear = () => setUrlState(Object.fromEntries(Object.keys(filter).map((name) => [name, undefined])));
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-x-4 gap-y-2 border-b px-4 py-2">
      <div className="flex min-w-0 max-w-2xl flex-1 basis-lg gap-2">{children}</div>
      <div className="flex items-center gap-2">
        <TimeFilter name="from" />
        <TimeFilter name="to" />
        <Button variant="ghost" icon={X} className={isFiltered(filter) ? undefined : 'invisible'} onClick={clear}>
          {t('clear')}
        </Button>
      </div>
    </div>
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

/** The address has the time with its zone, so a link means the same to all. */
function TimeFilter({ name }: { name: 'from' | 'to' }) {
  const t = useTranslations('ui.filters');
  const id = useId();
  const [text, setText] = useUrlText(name);
  const time = timeOf(text);
  const local = time === undefined ? undefined : new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return (
    <>
      <label htmlFor={id} className="whitespace-nowrap text-muted text-xs">
        {t(name)}
      </label>
      <Input
        id={id}
        type="datetime-local"
        max="9999-12-31T23:59"
        className={local ? undefined : 'not-focus:text-muted'}
        value={local?.toJSON()?.slice(0, 16) ?? ''}
        onChange={({ target }) => setText(new Date(target.value).toJSON() ?? '')}
      />
    </>
  );
}

export function timeOf(text: string | undefined): number | undefined {
  const time = Date.parse(text ?? '');
  return Number.isNaN(time) ? undefined : time;
}

export function isFiltered(filter: object): boolean {
  return Object.values(filter).some((value) => value !== undefined);
}
