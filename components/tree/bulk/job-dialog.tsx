import { Undo2 } from 'lucide-react';
import { useEffect, useEffectEvent } from 'react';
import { useTranslations } from 'use-intl';
import { useCommand, useLive, useRefusal } from '@/components/live';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Notice, ProblemNotice } from '@/components/ui/notice';
import { writtenPaths } from '@/lib/model/bulk/request';
import type { Job, Progress, Report } from '@/lib/model/bulk/types';
import { useBulk } from './bulk-context';
import { PathTally, SkippedTallies, TallyList } from './path-tally';

const CHANGES = ['created', 'changed', 'deleted'] as const;

interface JobDialogProps {
  id: string;
  /** While it is hidden the job goes on. A report that has to be read is shown all the same. */
  shown: boolean;
  onHide: () => void;
  onSucceeded: () => void;
  onDismiss: () => void;
}

/** A job's progress. One that did all that was asked ends in a toast, and any other in its report. */
export function JobDialog({ id, shown, onHide, onSucceeded, onDismiss }: JobDialogProps) {
  const t = useTranslations('bulk');
  const { announce, undo } = useBulk();
  const { data: job, problem } = useLive('bulk.job', { id });
  const cancel = useCommand('bulk.cancel', { needsZooKeeper: false });
  const refusalOn = useRefusal();
  const report = job?.report;
  const change = job?.undo;
  const succeeded = report !== undefined && isPlainSuccess(report);

  const finish = useEffectEvent(() => {
    if (!job || !report) return;
    const counts = CHANGES.flatMap((kind) =>
      report.done[kind] ? t(`job.did.${kind}`, { count: report.done[kind] }) : [],
    );
    announce([t(`job.done.${job.kind}`), ...counts].join(' · '), change);
    onSucceeded();
    onDismiss();
  });
  useEffect(() => {
    if (succeeded) finish();
  }, [succeeded]);

  if (succeeded || (!job && !problem)) return null;
  const close = job && !report ? onHide : onDismiss;
  return (
    <Dialog open={shown || report !== undefined} onOpenChange={close} title={t(titleOf(job))}>
      {report ? <JobReport report={report} /> : job && <ProgressBar {...job.progress} />}
      {problem && !report && <ProblemNotice problem={problem} />}
      {cancel.data && cancel.data.status !== 'ok' && !report && <ProblemNotice problem={cancel.data.problem} />}
      <div className="flex justify-end gap-2 pt-1">
        <Button onClick={close}>{t(job && !report ? 'job.hide' : 'job.dismiss')}</Button>
        {job && !report && (
          <Button
            disabledReason={refusalOn(writtenPaths(job))}
            pending={cancel.isPending || cancel.data?.status === 'ok'}
            onClick={() => cancel.mutate({ id })}
          >
            {t('job.cancel')}
          </Button>
        )}
        {change && (
          <Button
            icon={Undo2}
            disabledReason={job && refusalOn(writtenPaths(job))}
            onClick={() => {
              onDismiss();
              undo(change);
            }}
          >
            {t('undo')}
          </Button>
        )}
      </div>
    </Dialog>
  );
}

function isPlainSuccess({ ending, skipped, unsettled, unprotected, uncertain, gone }: Report): boolean {
  const remarks = Object.keys(skipped).length + unsettled.count + unprotected.count + uncertain.count + gone;
  return ending === 'done' && remarks === 0;
}

function titleOf(job: Job | undefined) {
  if (!job) return 'job.unknown';
  if (!job.report) return `job.running.${job.kind}` as const;
  const { ending } = job.report;
  return ending === 'done' ? (`job.done.${job.kind}` as const) : (`job.${ending}` as const);
}

function ProgressBar({ done, total }: Progress) {
  const t = useTranslations('bulk.job');
  const text = t('progress', { done, total });
  return (
    <div className="flex flex-col gap-2">
      <div
        role="progressbar"
        aria-label={text}
        aria-valuenow={done}
        aria-valuemax={total}
        className="h-1.5 overflow-hidden rounded-full bg-hover"
      >
        <div
          className="h-full bg-accent-solid transition-[width]"
          style={{ width: `${(100 * done) / (total || 1)}%` }}
        />
      </div>
      <p className="text-muted text-xs tabular-nums">{text}</p>
    </div>
  );
}

function JobReport({ report }: { report: Report }) {
  const t = useTranslations('bulk.report');
  const isUntouched = CHANGES.every((kind) => report.done[kind] === 0) && report.uncertain.count === 0;
  return (
    <>
      {report.problem && <ProblemNotice problem={report.problem} />}
      {isUntouched && <Notice>{t('untouched')}</Notice>}
      <TallyList>
        {CHANGES.map((kind) => (
          <PathTally key={kind} label={t(kind)} tally={{ count: report.done[kind], sample: [] }} />
        ))}
        <PathTally label={t('gone')} tally={{ count: report.gone, sample: [] }} />
        <PathTally label={t('remaining')} tally={report.remaining} />
        <PathTally open label={t('uncertain')} tally={report.uncertain} />
        <PathTally open label={t('unsettled')} tally={report.unsettled} />
        <PathTally open label={t('unprotected')} tally={report.unprotected} />
        <SkippedTallies skipped={report.skipped} />
      </TallyList>
    </>
  );
}
