import { useSearchParams } from 'next/navigation';
import { useCallback, useEffect, useState } from 'react';
import { queryString } from './urls';

export interface HistoryOptions {
  /** Leave no history entry, as for each letter typed into a filter. */
  replace?: boolean;
}

/** Sets query parameters (`undefined` removes one) without asking the server, so it works during an outage. */
export function setUrlState(changes: Record<string, string | undefined>, { replace }: HistoryOptions = {}): void {
  const url = new URL(location.href);
  const before = queryString(url.searchParams);
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  const after = queryString(url.searchParams);
  if (after === before) return;
  url.search = after;
  history[replace ? 'replaceState' : 'pushState'](null, '', url);
}

/** One query parameter as state. The value changes a moment after it is set, so a text field needs `useUrlText`. */
export function useUrlState(name: string) {
  const value = useSearchParams().get(name) ?? undefined;
  const setValue = useCallback(
    (next: string | undefined, options?: HistoryOptions) => setUrlState({ [name]: next }, options),
    [name],
  );
  return [value, setValue] as const;
}

/** A query parameter as a text field's state. The URL lags behind typing, so an outdated value of it is ignored. */
export function useUrlText(name: string) {
  const [inUrl = '', setInUrl] = useUrlState(name);
  const [text, setText] = useState(inUrl);
  useEffect(() => {
    if (inUrl === (new URLSearchParams(location.search).get(name) ?? '')) setText(inUrl);
  }, [inUrl, name]);

  function type(next: string) {
    setText(next);
    setInUrl(next || undefined, { replace: true });
  }
  return [text, type] as const;
}
