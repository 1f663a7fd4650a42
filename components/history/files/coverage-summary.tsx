import { FileClock, LoaderCircle, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useDescribeError } from '@/components/i18n/use-describe-error';
import { useLive } from '@/components/live';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import { DetailField } from '@/components/ui/table';
import type { LogPosition, LogSpan } from '@/lib/model/history';

/** How far back the files reach and whether anything is wrong with them, as a button that opens the details. */
export function CoverageSummary() {
  const t = useTranslations('historyFiles');
  const format = useFormatter();
  const describe = useDescribeError();
  const status = useLive('history.status', {}).data;
  const [isOpen, setIsOpen] = useState(false);
  if (!status) return null;
  const { state, indexed, changes, trees, notes } = status;
  const start = changes[0]?.from.time;
  const button = { size: 'sm', variant: 'ghost', onClick: () => setIsOpen(true) } as const;
  return (
    <div className="ml-auto flex flex-wrap items-center justify-end gap-x-1">
      {state === 'indexing' && (
        <span className="flex items-center gap-1.5 text-muted tabular-nums">
          <LoaderCircle className="animate-spin" />
          {t('indexing', { share: indexed })}
        </span>
      )}
      {notes.length > 0 && (
        <Button {...button} icon={TriangleAlert} className="bg-warn-soft text-warn!">
          {t('coverage.notes', { count: notes.length })}
        </Button>
      )}
      <Button {...button} icon={FileClock}>
        {start === undefined
          ? t('coverage.nothing')
          : t('coverage.since', {
              time: format.dateTime(start, { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23' }),
            })}
      </Button>
      <Dialog
        wide
        open={isOpen}
        onOpenChange={setIsOpen}
        title={t('coverage.title')}
        description={t('coverage.description')}
      >
        <dl className="grid gap-x-6 gap-y-2 sm:grid-cols-[max-content_1fr]">
          <Spans name={t('coverage.changes')} spans={changes} />
          <Spans name={t('coverage.trees')} spans={trees} />
        </dl>
        {[...new Set(notes.map(describe))].map((note) => (
          <Notice key={note} tone="warn">
            {note}
          </Notice>
        ))}
      </Dialog>
    </div>
  );
}

function Spans({ name, spans }: { name: string; spans: LogSpan[] }) {
  const t = useTranslations('historyFiles.coverage');
  return (
    <DetailField name={name}>
      {spans.map(({ from, to }) => (
        <p key={from.zxid}>
          <PositionText position={from} /> – <PositionText position={to} />
        </p>
      ))}
      {spans.length === 0 && t('never')}
    </DetailField>
  );
}

export function PositionText({ position: { zxid, time } }: { position: LogPosition }) {
  const format = useFormatter();
  return (
    <span className="whitespace-nowrap tabular-nums">
      {format.dateTime(time, { dateStyle: 'medium', timeStyle: 'medium', hourCycle: 'h23' })}{' '}
      <span className="font-mono text-muted text-xs">{zxid}</span>
    </span>
  );
}
