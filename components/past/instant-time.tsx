import { useFormatter } from 'use-intl';
import type { LogPosition } from '@/lib/model/history';

/** To the millisecond, since one second can have many transactions. */
export function InstantTime({ position: { time, zxid } }: { position: LogPosition }) {
  const text = useFormatter().dateTime(time, {
    ...{ year: 'numeric', month: 'short', day: 'numeric' },
    ...{ hour: '2-digit', minute: '2-digit', second: '2-digit', fractionalSecondDigits: 3 },
    ...{ hourCycle: 'h23', timeZoneName: 'short' },
  });
  return (
    <span translate="no" className="tabular-nums">
      <time dateTime={new Date(time).toISOString()}>{text}</time> <code className="text-xs">{zxid}</code>
    </span>
  );
}
