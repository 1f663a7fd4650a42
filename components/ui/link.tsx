'use client';

import clsx from 'clsx';
import type { ComponentProps, MouseEvent } from 'react';
import { BASE_PATH, useCluster, useInstant } from '@/components/live';
import { linkAt, withClusterParam } from './urls';
import { changeUrl, type HistoryOptions } from './use-url-state';

type LinkProps = Omit<ComponentProps<'a'>, 'href' | 'target' | 'download'> & { href: string };

/** Goes to one of `urls`. Only the URL changes, which needs no server and works during an outage. */
export function useNavigate(): (href: string, options?: HistoryOptions) => void {
  const { inUrl } = useCluster();
  const at = useInstant();
  return (href, options) => pushUrl(pageUrl(linkAt(href, at), inUrl), options);
}

/** An unstyled link to one of `urls`, at the instant that is shown. Next's own link would ask the server for the page. */
export function Link({ href, onClick, ...props }: LinkProps) {
  const url = pageUrl(linkAt(href, useInstant()), useCluster().inUrl);

  function follow(event: MouseEvent<HTMLAnchorElement>) {
    onClick?.(event);
    // With a modifier key, the browser opens a new tab or window.
    if (event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    pushUrl(url);
  }

  return <a {...props} href={url} onClick={follow} />;
}

export function TextLink({ className, ...props }: LinkProps) {
  return <Link className={clsx('rounded-xs text-accent underline-offset-2 hover:underline', className)} {...props} />;
}

/** Adds the base path and the cluster. The Overview is at the base path itself, with no slash after it. */
function pageUrl(href: string, cluster: string | undefined): string {
  const anyOrigin = 'http://localhost';
  const { pathname, search } = new URL(withClusterParam(href, cluster), anyOrigin);
  return new URL(BASE_PATH + (pathname === '/' ? '' : pathname), anyOrigin).pathname + search;
}

function pushUrl(url: string, options?: HistoryOptions): void {
  changeUrl((current) => new URL(url, current), options);
}
