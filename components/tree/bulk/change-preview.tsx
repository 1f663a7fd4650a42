import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import { VERSION_STEP_LIMITS } from '@/lib/model/bulk/limits';
import { displayPath } from '@/lib/model/tree/display-names';
import { PathCountList, PathCountRow, SkippedPathCounts } from './path-count';
import { ProgressBar } from './progress-bar';
import type { BulkChangeControl } from './use-bulk-change';

/** For fewer, the bar would only flicker. */
const MIN_NODES_FOR_PROGRESS = 1000;

export function BulkChangePreview({ change }: { change: BulkChangeControl }) {
  const t = useTranslations('bulk.preview');
  const tUi = useTranslations('ui');
  const { preview, progress, kind, isEmpty } = change;
  if (progress && progress.total >= MIN_NODES_FOR_PROGRESS) {
    const { stage, done, total } = progress;
    return <ProgressBar done={done} total={total} text={t(`progress.${stage}`, { done, total })} />;
  }
  if (!preview) return <PreviewError change={change} />;
  const { atomic, undoable, created, changed, deleted, raised, lockedOut, madePersistent } = preview;
  const isAtRisk = undoable === 'denied' || (undoable !== 'yes' && changed.count + deleted.count > 0);
  const isAnySkipped = Object.values(preview.skipped).some(({ count }) => count > 0);
  // Undo does not lower a counter.
  const isOnlyRaise = created.count + changed.count + deleted.count === 0;
  const mayRestore = kind !== 'move' && deleted.count > 0 && undoable !== 'tooLarge' && undoable !== 'hiddenAcl';
  return (
    <section aria-label={t('label')} className="flex flex-col gap-3">
      {preview.runningSystems.map(({ system, path }) => (
        <Notice key={system} tone="warn">
          {t('runningSystem', { system, path: displayPath(path) })}
        </Notice>
      ))}
      <PathCountList>
        <PathCountRow label={t('created')} tally={created} />
        <PathCountRow label={t('changed')} tally={changed} open />
        <PathCountRow label={t('aclChanged')} tally={preview.aclChanged} />
        <PathCountRow label={t('deleted')} tally={deleted} open />
        <PathCountRow label={t('unreadable')} tally={preview.unreadable} open />
        <PathCountRow label={t('raised', { steps: raised.steps })} tally={raised} />
        <PathCountRow label={t('unchanged')} tally={{ count: preview.unchanged, sample: [] }} />
        <PathCountRow label={t('lockedOut')} tally={lockedOut} open />
        <PathCountRow label={t('countersLeft')} tally={preview.countersLeft} open />
        <PathCountRow label={t('versionsRestarted')} tally={preview.versionsRestarted} />
        {madePersistent && <PathCountRow label={t('madePersistent')} tally={madePersistent} open />}
        <SkippedPathCounts skipped={preview.skipped} />
      </PathCountList>
      {created.count > 0 && !madePersistent && <p className="text-muted text-xs">{t('becomePersistent')}</p>}
      {mayRestore && <p className="text-muted text-xs">{t('undoRestarts', { limit: VERSION_STEP_LIMITS.node })}</p>}
      {kind === 'move' && !isEmpty && deleted.count === 0 && <Notice tone="warn">{t('onlyCopy')}</Notice>}
      <Notice tone={isAtRisk ? 'warn' : 'neutral'}>
        {isEmpty
          ? t(isAnySkipped ? 'onlySkipped' : 'nothing')
          : tUi('sentences', {
              first: t(atomic ? 'atomic' : 'batched'),
              second: t(isOnlyRaise ? 'onlyRaise' : `undoable.${undoable}`),
            })}
      </Notice>
    </section>
  );
}

function PreviewError({ change: { error, leaveCounters } }: { change: BulkChangeControl }) {
  const t = useTranslations('bulk.preview');
  if (!error) return null;
  return (
    <div className="flex flex-col gap-2">
      <ErrorNotice error={error} />
      {error.code === 'COUNTERS_TOO_HIGH' && (
        <Button className="self-end" onClick={leaveCounters}>
          {t('leaveCounters')}
        </Button>
      )}
    </div>
  );
}
