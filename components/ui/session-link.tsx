'use client';

import clsx from 'clsx';
import { useInstant, useSessionAddress } from '@/components/live';
import type { HexId } from '@/lib/model/znode';
import { TextLink } from './link';
import { urls } from './urls';

/** A session of the past may have ended, so its link leads to History, which still knows it. */
export function useSessionUrl(): (id: HexId) => string {
  return useInstant() ? (session) => urls.history({ session }) : urls.sessions;
}

/** A link to a session, with its client's address if a server reports it. */
export function SessionLink({ id, className }: { id: HexId; className?: string }) {
  const sessionUrl = useSessionUrl();
  const address = useSessionAddress(id);
  return (
    <span className={clsx('inline-flex min-w-0 max-w-full flex-wrap items-baseline gap-x-2 font-mono', className)}>
      <TextLink href={sessionUrl(id)} className="truncate">
        {id}
      </TextLink>
      {address && <span className="truncate text-muted">{address}</span>}
    </span>
  );
}
