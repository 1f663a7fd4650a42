import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import type { PathTally } from '@/lib/model/bulk/path-tally';
import type { SkippedByReason, SkipReason } from '@/lib/model/bulk/types';
import { displayPath } from '@/lib/model/tree/display-names';

export function PathCountList({ children }: { children: ReactNode }) {
  return <div className="shrink-0 divide-y overflow-hidden rounded-md border empty:hidden">{children}</div>;
}

/** A count that expands to show its first paths. A count of 0 is not shown. */
export function PathCountRow({ label, tally, open }: { label: string; tally: PathTally; open?: boolean }) {
  const t = useTranslations('bulk');
  const format = useFormatter();
  const { count, sample } = tally;
  if (count === 0) return null;
  const row = (
    <>
      <span className="flex-1">{label}</span>
      <span className="font-medium tabular-nums">{format.number(count)}</span>
    </>
  );
  if (sample.length === 0) return <p className="flex gap-2 py-1.5 pr-3 pl-8">{row}</p>;
  return (
    <details open={open} className="group">
      <summary className="flex cursor-pointer list-none gap-2 py-1.5 pr-3 pl-2.5 -outline-offset-2 hover:bg-hover">
        <ChevronRight className="mt-0.75 size-3.5 text-muted group-open:rotate-90" />
        {row}
      </summary>
      <ul
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must scroll by keyboard
        tabIndex={0}
        aria-label={label}
        className="wrap-anywhere max-h-28 overflow-y-auto whitespace-pre-wrap bg-canvas py-1.5 pr-3 pl-8 font-mono text-xs/5 -outline-offset-2"
      >
        {sample.map((path) => (
          <li key={path}>{displayPath(path)}</li>
        ))}
        {count > sample.length && (
          <li className="font-sans text-muted">{t('more', { count: count - sample.length })}</li>
        )}
      </ul>
    </details>
  );
}

const SKIP_REASON_ORDER: SkipReason[] = [
  'newer',
  'noParent',
  'ephemeral',
  'denied',
  'unreadable',
  'hiddenAcl',
  'hiddenPast',
  'notKept',
  'masked',
  'counterDenied',
  'protected',
  'configHistory',
  'exists',
  'blocked',
];

export function SkippedPathCounts({ skipped }: { skipped: SkippedByReason }) {
  const t = useTranslations('bulk.skipped');
  return SKIP_REASON_ORDER.map((reason) => {
    const tally = skipped[reason];
    return tally && <PathCountRow key={reason} open={reason !== 'blocked'} label={t(reason)} tally={tally} />;
  });
}
