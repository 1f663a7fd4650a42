import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { Link } from '@/components/ui/link';
import { DetailField } from '@/components/ui/table';
import { RelativeTime } from '@/components/ui/time';
import { urls } from '@/components/ui/urls';
import { displayPath } from '@/lib/model/tree/display-names';
import type { HexId } from '@/lib/model/znode';

const TO_THE_MILLISECOND = {
  year: 'numeric',
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  fractionalSecondDigits: 3,
  hourCycle: 'h23',
} as const;

interface DetailsHeaderProps {
  path: string | null | undefined;
  badge?: ReactNode;
  /** Buttons. */
  children?: ReactNode;
}

/** The path leads to the node's own history. */
export function DetailsHeader({ path, badge, children }: DetailsHeaderProps) {
  return (
    <div className="flex min-h-8.25 shrink-0 items-center gap-2 border-b bg-canvas py-1 pr-2 pl-4">
      {badge}
      {path && (
        <h2 className="wrap-anywhere line-clamp-2 min-w-0 whitespace-pre-wrap font-medium font-mono text-[12.5px]">
          <Link href={urls.nodeHistory(path)} className="-outline-offset-2 hover:underline">
            {displayPath(path)}
          </Link>
        </h2>
      )}
      <div className="ml-auto flex shrink-0 gap-1">{children}</div>
    </div>
  );
}

export function DetailsBody({ label, children }: { label: string; children: ReactNode }) {
  return (
    <section
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a long value must scroll by keyboard
      tabIndex={0}
      aria-label={label}
      className="relative flex min-h-0 flex-1 flex-col gap-3 overflow-y-auto p-4 -outline-offset-2"
    >
      {children}
    </section>
  );
}

export function ChangeFields({ children }: { children: ReactNode }) {
  return (
    <dl className="grid shrink-0 grid-cols-[max-content_minmax(0,1fr)] items-baseline gap-x-4 gap-y-1.5">{children}</dl>
  );
}

export function TimeField({ name, time, zxid }: { name: string; time: number; zxid: HexId | undefined }) {
  const t = useTranslations('changes');
  const format = useFormatter();
  return (
    <DetailField name={name}>
      <span className="flex flex-wrap items-baseline gap-x-3">
        <span className="tabular-nums">{format.dateTime(time, TO_THE_MILLISECOND)}</span>
        <RelativeTime time={time} className="text-muted" />
        {zxid && (
          <span title={t('zxid')} className="font-mono text-muted text-xs">
            {zxid}
          </span>
        )}
      </span>
    </DetailField>
  );
}

export function PathInText({ path }: { path: string }) {
  return <span className="font-medium font-mono text-xs">{displayPath(path)}</span>;
}
