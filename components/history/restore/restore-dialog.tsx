import { type FormEvent, use, useEffect, useEffectEvent, useState } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useDescribeError } from '@/components/i18n/use-describe-error';
import { BulkContext, useBulkControls } from '@/components/tree/bulk/bulk-context';
import { BulkProvider } from '@/components/tree/bulk/bulk-provider';
import { BulkChangePreview } from '@/components/tree/bulk/change-preview';
import { BulkDialogFooter } from '@/components/tree/bulk/dialog-controls';
import { useBulkChange } from '@/components/tree/bulk/use-bulk-change';
import { Dialog } from '@/components/ui/dialog';
import { Checkbox } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import type { RestoreRequest } from '@/lib/model/bulk/request';
import type { RestoredInstant } from '@/lib/model/bulk/types';
import { displayPath } from '@/lib/model/tree/display-names';

type RestoreTarget = Pick<RestoreRequest, 'path' | 'at' | 'onlyNode'>;

export interface RestoreFlowProps {
  /** Undefined once the dialog has closed. */
  target: RestoreTarget | undefined;
  isInPast: boolean;
  onClose: () => void;
}

/**
 * The live Tree shows the job itself, since a restore may replace the pane that this is in. Anywhere else the job needs
 * a provider of its own.
 */
export function RestoreFlow({ target, isInPast, onClose }: RestoreFlowProps) {
  const dialog = target && <RestoreDialog target={target} onClose={onClose} />;
  return use(BulkContext) && !isInPast ? dialog : <BulkProvider>{dialog}</BulkProvider>;
}

function RestoreDialog({ target, onClose }: { target: RestoreTarget; onClose: () => void }) {
  const t = useTranslations('restore');
  const { showJob } = useBulkControls();
  const change = useBulkChange((id) => {
    onClose();
    showJob(id);
  });
  const [request, setRequest] = useState<RestoreRequest>({ kind: 'restore', ...target, prune: false });
  const plan = useEffectEvent(change.plan);
  useEffect(() => plan(request), [request]);

  function submit(event: FormEvent) {
    event.preventDefault();
    if (change.preview) change.start();
    else change.plan(request);
  }

  const title = t('title', { path: displayPath(target.path) });
  return (
    <Dialog open onOpenChange={onClose} title={title} description={t('description')}>
      <form className="flex flex-col gap-4" onSubmit={submit}>
        <div className="flex flex-col gap-2">
          <Checkbox
            label={t('subtree')}
            checked={!request.onlyNode}
            onChange={({ target: { checked } }) => setRequest({ ...request, onlyNode: !checked })}
          />
          <Checkbox
            label={t('prune')}
            checked={request.prune}
            onChange={({ target: { checked } }) => setRequest({ ...request, prune: checked })}
          />
        </div>
        {change.preview?.restoredTo && <InstantAndNotes {...change.preview.restoredTo} />}
        <BulkChangePreview change={change} />
        <BulkDialogFooter kind="restore" change={change} disabled={false} />
      </form>
    </Dialog>
  );
}

function InstantAndNotes({ time, zxid, notes }: RestoredInstant) {
  const t = useTranslations('restore');
  const describe = useDescribeError();
  const when = useFormatter().dateTime(time, { dateStyle: 'medium', timeStyle: 'long', hourCycle: 'h23' });
  return (
    <>
      <p>{zxid ? t('afterTransaction', { zxid, time: when }) : t('atTime', { time: when })}</p>
      {[...new Set(notes.map(describe))].map((text) => (
        <Notice key={text} tone="warn">
          {text}
        </Notice>
      ))}
    </>
  );
}
