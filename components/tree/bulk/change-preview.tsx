import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { DialogFooter } from '@/components/ui/dialog';
import { Notice, ProblemNotice } from '@/components/ui/notice';
import { SegmentedControl } from '@/components/ui/segmented-control';
import type { BulkKind, Existing } from '@/lib/model/bulk/types';
import { PathTally, SkippedTallies, TallyList } from './path-tally';
import type { Change } from './use-change';

export function ChangePreview({ change: { preview, problem, isEmpty } }: { change: Change }) {
  const t = useTranslations('bulk.preview');
  const ui = useTranslations('ui');
  if (!preview) return problem && <ProblemNotice problem={problem} />;
  const { atomic, undoable, changed, deleted } = preview;
  const isAtRisk = undoable !== 'yes' && changed.count + deleted.count > 0;
  return (
    <section aria-label={t('label')} className="flex flex-col gap-3">
      <TallyList>
        <PathTally label={t('created')} tally={preview.created} />
        <PathTally label={t('changed')} tally={changed} open />
        <PathTally label={t('aclChanged')} tally={preview.aclChanged} />
        <PathTally label={t('deleted')} tally={deleted} open />
        <PathTally label={t('unchanged')} tally={{ count: preview.unchanged, sample: [] }} />
        <SkippedTallies skipped={preview.skipped} />
      </TallyList>
      <Notice tone={isAtRisk ? 'warn' : 'neutral'}>
        {isEmpty
          ? t('nothing')
          : ui('sentences', { first: t(atomic ? 'atomic' : 'batched'), second: t(`undoable.${undoable}`) })}
      </Notice>
    </section>
  );
}

/** Its one button submits the form: first for the preview, and then for the change. */
export function ChangeFooter({ kind, change, disabled }: { kind: BulkKind; change: Change; disabled: boolean }) {
  const t = useTranslations('bulk');
  const { preview, isEmpty, pending } = change;
  const overwrites = preview && kind !== 'move' && preview.changed.count + preview.deleted.count > 0;
  return (
    <DialogFooter>
      <Button
        type="submit"
        variant={overwrites ? 'danger' : 'primary'}
        pending={pending}
        disabled={disabled || isEmpty}
      >
        {preview ? t(`kind.${kind}`) : t('preview.label')}
      </Button>
    </DialogFooter>
  );
}

export function ExistingChoice({ value, onChange }: { value: Existing; onChange: (value: Existing) => void }) {
  const t = useTranslations('bulk.existing');
  const options = (['skip', 'overwrite'] as const).map((choice) => ({ value: choice, label: t(choice) }));
  return (
    <div className="flex items-center justify-between gap-3">
      <span className="font-medium text-xs">{t('label')}</span>
      <SegmentedControl label={t('label')} value={value} options={options} onChange={onChange} />
    </div>
  );
}
