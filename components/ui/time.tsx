'use client';

import clsx from 'clsx';
import { memo, use } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { InstantContext } from '@/components/live';
import { useDataTime } from './stale-data';
import { useNow } from './use-now';

const JUST_NOW_MS = 2000;

interface RelativeTimeProps {
  time: number;
  className?: string;
}

/** “3 minutes ago”, from milliseconds since the epoch. A time ahead of this browser's clock reads “just now”. */
export function RelativeTime(props: RelativeTimeProps) {
  const instant = use(InstantContext);
  return instant ? <TimeFromInstant {...props} instant={instant.time} /> : <TimeAgo {...props} />;
}

/** On a past screen, “ago” would be read as from now. */
function TimeFromInstant({ time, instant, className }: RelativeTimeProps & { instant: number }) {
  const t = useTranslations('ui.fromInstant');
  const duration = useFormatDuration()(Math.abs(time - instant));
  const text = time === instant ? t('same') : t(time < instant ? 'earlier' : 'later', { duration });
  return <ExactOnHover time={time} text={text} className={className} />;
}

function TimeAgo({ time, className }: RelativeTimeProps) {
  const t = useTranslations('ui');
  const format = useFormatter();
  const now = useNow();
  // Only whole seconds count, so that it agrees with an `ElapsedTime` beside it.
  const age = Math.floor((now - time) / 1000) * 1000;
  const text = age < JUST_NOW_MS ? t('justNow') : format.relativeTime(now - age, now);
  return <ExactOnHover time={time} text={text} className={className} />;
}

/** “3m 12s”: how long something has lasted. It stands still in a stale view. */
export function ElapsedTime({ since, className }: { since: number; className?: string }) {
  const t = useTranslations('ui.duration');
  const { unit, ...amounts } = largestUnits(useDataTime() - since);
  return <ExactOnHover time={since} text={t(unit, amounts)} className={className} />;
}

/** “340 ms” or “3m 12s”: how long something lasted. */
export function useFormatDuration(): (milliseconds: number) => string {
  const t = useTranslations('ui.duration');
  return (milliseconds) => {
    if (milliseconds < 1000) return t('milliseconds', { major: Math.max(0, milliseconds) });
    const { unit, ...amounts } = largestUnits(milliseconds);
    return t(unit, amounts);
  };
}

function largestUnits(milliseconds: number) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return { unit: 'days', major: Math.floor(hours / 24), minor: hours % 24 } as const;
  if (hours > 0) return { unit: 'hours', major: hours, minor: minutes % 60 } as const;
  if (minutes > 0) return { unit: 'minutes', major: minutes, minor: seconds % 60 } as const;
  return { unit: 'seconds', major: seconds, minor: 0 } as const;
}

const ExactOnHover = memo(function ExactOnHover({
  time,
  text,
  className,
}: {
  time: number;
  text: string;
  className?: string;
}) {
  const format = useFormatter();
  const date = new Date(time);
  // Other programs write some of these times, and one may be beyond what a date can hold.
  if (Number.isNaN(date.getTime())) return <span className={className}>{time}</span>;
  return (
    <time
      dateTime={date.toISOString()}
      title={format.dateTime(date, { dateStyle: 'medium', timeStyle: 'long' })}
      className={clsx('whitespace-nowrap tabular-nums', className)}
    >
      {text}
    </time>
  );
});
