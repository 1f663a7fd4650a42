import { useMutation } from '@tanstack/react-query';
import { Upload } from 'lucide-react';
import { type FormEvent, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useDescribeError } from '@/components/i18n/use-describe-error';
import { upload, useLive } from '@/components/live';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Field, Input } from '@/components/ui/field';
import { HiddenFileInput } from '@/components/ui/hidden-file-input';
import { FailureNotice } from '@/components/ui/notice';
import { normalizeTypedPath, pathError } from '@/components/ui/path-input';
import { useFileDrop } from '@/components/ui/use-file-drop';
import { MIB, UPLOAD_LIMITS } from '@/lib/model/bulk/limits';
import type { ExistingNodePolicy } from '@/lib/model/bulk/types';
import { failure } from '@/lib/model/outcome';
import { joinPath, nameOf } from '@/lib/model/paths';
import type { UploadOutput } from '@/server/actions/use-case-types';
import { BulkChangePreview } from './change-preview';
import { BulkDialogFooter, IfExistsControl } from './dialog-controls';
import { PathCountList, PathCountRow } from './path-count';
import { type BulkDialogProps, useBulkChange } from './use-bulk-change';

async function uploadImportFile({ file, subtree }: { file: File; subtree: string }) {
  const limit = subtree === '/' ? UPLOAD_LIMITS.bytes : UPLOAD_LIMITS.searchedBytes;
  if (file.size <= limit) return upload('tree.import', { subtree }, file);
  return failure({ code: 'IMPORT_TOO_LARGE', details: { limit: limit / MIB } });
}

export function TreeImportDialog({ paths: [parent = '/'], onClose, onStarted }: BulkDialogProps) {
  const t = useTranslations('bulk.import');
  const picker = useRef<HTMLInputElement>(null);
  const change = useBulkChange(onStarted);
  const uploading = useMutation({ mutationFn: uploadImportFile });
  const [existing, setExisting] = useState<ExistingNodePolicy>('skip');
  const [file, setFile] = useState<File>();
  const [typedSubtree, setTypedSubtree] = useState('');
  const subtree = normalizeTypedPath(typedSubtree);
  const subtreeError = pathError(subtree);
  const describeError = useDescribeError();
  const uploaded = uploading.data?.status === 'ok' ? uploading.data.value : undefined;
  useLive('bulk.shown', uploaded && { id: uploaded.id });

  function plan(id: string, choice: ExistingNodePolicy) {
    change.plan({ kind: 'import', upload: id, parent, existing: choice });
  }

  function forgetUpload() {
    change.reset();
    uploading.reset();
  }

  async function choose(chosen: File | undefined) {
    if (!chosen || uploading.isPending) return;
    setFile(chosen);
    forgetUpload();
    if (subtreeError) return;
    const outcome = await uploading.mutateAsync({ file: chosen, subtree });
    if (outcome.status === 'ok') plan(outcome.value.id, existing);
  }

  useFileDrop(choose);

  function submit(event: FormEvent) {
    event.preventDefault();
    if (change.preview) change.start();
    else if (uploaded) plan(uploaded.id, existing);
    else void choose(file);
  }

  return (
    <Dialog open onOpenChange={onClose} title={t('title', { path: parent })} description={t('description')}>
      <form className="flex flex-col gap-4" onSubmit={submit}>
        <div className="flex items-center gap-3 rounded-md border border-line-strong border-dashed p-3">
          <Button icon={Upload} pending={uploading.isPending} onClick={() => picker.current?.click()}>
            {t('choose')}
          </Button>
          <p className="min-w-0 text-muted text-xs">
            {file ? <span className="block truncate font-mono text-fg">{file.name}</span> : t('drop')}
            {uploaded && t('found', { format: t(`formats.${uploaded.format}`), count: uploaded.nodes })}
          </p>
          <HiddenFileInput ref={picker} onFile={choose} />
        </div>
        <Field label={t('subtree')} hint={t('subtreeHint')} error={subtreeError && describeError(subtreeError)}>
          <Input
            className="font-mono"
            value={typedSubtree}
            readOnly={uploading.isPending}
            onChange={({ target }) => {
              setTypedSubtree(target.value);
              forgetUpload();
            }}
          />
        </Field>
        <FailureNotice outcome={uploading.data} />
        {uploaded && <ImportDestinations tops={uploaded.tops} parent={parent} />}
        {uploaded && <ImportFileNotes notes={uploaded.notes} />}
        <IfExistsControl
          value={existing}
          onChange={(choice) => {
            setExisting(choice);
            if (uploaded) plan(uploaded.id, choice);
          }}
        />
        <BulkChangePreview change={change} />
        <BulkDialogFooter kind="import" change={change} disabled={!file || uploading.isPending || !!subtreeError} />
      </form>
    </Dialog>
  );
}

function ImportDestinations({ tops, parent }: Pick<UploadOutput<'tree.import'>, 'tops'> & { parent: string }) {
  const t = useTranslations('bulk');
  const sample = tops.sample.map((from) => t('transfer.becomes', { from, to: joinPath(parent, nameOf(from)) }));
  return (
    <PathCountList>
      <PathCountRow open label={t('import.destinations')} tally={{ ...tops, sample }} />
    </PathCountList>
  );
}

function ImportFileNotes({ notes }: Pick<UploadOutput<'tree.import'>, 'notes'>) {
  const t = useTranslations('bulk.import.notes');
  const general = notes.filter(({ count }) => count === 0).map(({ kind }) => t(kind));
  return (
    <>
      {general.length > 0 && <p className="-mt-2 text-muted text-xs">{general.join(' ')}</p>}
      <PathCountList>
        {notes.map((note) => (
          <PathCountRow key={note.kind} label={t(note.kind)} tally={note} />
        ))}
      </PathCountList>
    </>
  );
}
