import { useSearchParams } from 'next/navigation';
import { useCallback, useEffect, useState } from 'react';
import { queryString } from './urls';

export interface HistoryOptions {
  /** Leave no history entry, as for each letter typed into a filter. */
  replace?: boolean;
}

/**
 * Next follows the URL by wrapping `pushState` and `replaceState`, which it does a moment after the page begins to take
 * clicks. An earlier change would alter the address and not the screen, so it waits.
 */
export function changeUrl(next: (current: URL) => URL, options: HistoryOptions = {}): void {
  if (!Object.hasOwn(history, 'pushState')) {
    setTimeout(() => changeUrl(next, options));
    return;
  }
  const url = next(new URL(location.href));
  if (url.href !== location.href) history[options.replace ? 'replaceState' : 'pushState'](null, '', url);
}

/** Sets query parameters (`undefined` removes one) without asking the server, so it works during an outage. */
export function setUrlState(changes: Record<string, string | undefined>, options?: HistoryOptions): void {
  changeUrl((url) => {
    const parameters = new URLSearchParams(url.search);
    for (const [name, value] of Object.entries(changes)) {
      if (value === undefined) parameters.delete(name);
      else parameters.set(name, value);
    }
    const query = queryString(parameters);
    if (query !== queryString(url.searchParams)) url.search = query;
    return url;
  }, options);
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
