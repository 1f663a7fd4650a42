'use client';

import clsx from 'clsx';
import { LockOpen } from 'lucide-react';
import { useTranslations } from 'use-intl';
import { useConnections, useDeniedReason, useInstant } from '@/components/live';
import { Badge, StateDot } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { useChangeHighlight } from '@/components/ui/change-highlight';
import { Link } from '@/components/ui/link';
import { SessionLink } from '@/components/ui/session-link';
import { Td, Tr } from '@/components/ui/table';
import { ElapsedTime, RelativeTime } from '@/components/ui/time';
import { urls } from '@/components/ui/urls';
import { describeHostAndPid, shortClientName } from '@/lib/model/client-identity';
import { configFileOfWriteLock, type LockSummary, type MonitoredContender } from '@/lib/model/locks/view';
import type { ForceReleaseTarget } from './force-release-dialog';

interface ContenderRowProps {
  lock: LockSummary;
  contender: MonitoredContender;
  /** A waiter's position in the queue, counted from 1. */
  position: number;
  onRelease: (release: ForceReleaseTarget) => void;
}

export function ContenderRow({ lock, contender, position, onRelease }: ContenderRowProps) {
  const t = useTranslations('locks');
  const { path, name, holding, dialect, sequence, session, token, identity } = contender;
  const highlightRef = useChangeHighlight<HTMLTableRowElement>(String(holding));
  const who = shortClientName(identity);
  const origin = describeHostAndPid(identity);
  const shortName = sequence !== null && sequence < 0 ? String(sequence) : name.slice(-10);
  const file = configFileOfWriteLock(useConnections().cluster?.configRoots ?? [], path);
  const deniedReason = useDeniedReason()([file ?? path], { role: 'admin' });
  return (
    <Tr ref={highlightRef} className="text-xs">
      <Td className="whitespace-nowrap tabular-nums">
        {holding ? (
          <StateDot tone="ok" className="font-medium">
            {t(lock.kind === 'election' ? 'leader' : 'holder')}
          </StateDot>
        ) : (
          <span className="text-muted">{t('position', { position })}</span>
        )}
      </Td>
      <Td>
        <div className="wrap-anywhere flex flex-wrap items-baseline gap-x-2 py-1">
          <span className={clsx(who ? 'font-mono' : 'text-muted', who && holding && 'font-semibold')}>
            {who ?? t(token === null ? 'hidden' : 'unnamed')}
          </span>
          {origin && <span className="font-mono text-muted">{origin}</span>}
          {lock.kind === 'readWrite' && <Badge>{t(dialect.endsWith('-read') ? 'read' : 'write')}</Badge>}
          {lock.mixed && <Badge>{t(`dialect.${dialect}`)}</Badge>}
        </div>
      </Td>
      <Td className="py-1">
        {session && <SessionLink id={session} />}
        {!session && token && <span className="text-warn">{t('persistent')}</span>}
      </Td>
      <Td className="max-lg:hidden">
        <Link href={urls.tree(path)} title={name} className="font-mono text-muted hover:text-accent hover:underline">
          {shortName}
        </Link>
      </Td>
      <Td>
        <ContenderTimes contender={contender} />
      </Td>
      <Td className="text-right max-lg:px-0!">
        {/* Only a holder can be removed. In some recipes, deleting a waiter gives the next one the lock while it is
            still held. */}
        {holding && token && (
          <Button
            size="sm"
            variant="ghost"
            icon={LockOpen}
            title={t('release.action')}
            disabledReason={deniedReason}
            className="lg:-mr-2 max-lg:mr-2"
            onClick={() => onRelease({ lock: lock.path, path, token, name: who ?? session ?? shortName })}
          >
            <span className="max-lg:sr-only">{t('release.action')}</span>
          </Button>
        )}
      </Td>
    </Tr>
  );
}

function ContenderTimes({ contender: { hold, since } }: { contender: MonitoredContender }) {
  const t = useTranslations('locks');
  const isPast = useInstant() !== undefined;
  if (!hold) {
    return (
      since !== null && (
        <span className="text-muted">{t.rich('waiting', { duration: () => <ElapsedTime since={since} /> })}</span>
      )
    );
  }
  const duration = () => <ElapsedTime since={hold.since} />;
  if (hold.exact) return t.rich('held', { duration });
  return (
    <div title={t(isPast ? 'inexactInPast' : 'inexact')} className="py-1">
      {t.rich('heldAtLeast', { duration })}
      {since !== null && <p className="text-muted">{t.rich('queued', { age: () => <RelativeTime time={since} /> })}</p>}
    </div>
  );
}
