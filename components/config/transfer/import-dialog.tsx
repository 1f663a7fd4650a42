import { useMemo, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { ProblemNotice } from '@/components/ui/notice';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { useFileDrop } from '@/components/ui/use-file-drop';
import { type ConfigDocument, isSameDocument, withValues } from '@/lib/model/config/document';
import { withPasted } from '@/lib/model/config/draft';
import type { ImportedConfig } from '@/lib/model/config/formats';
import { DocumentDiff } from '../diff/document-diff';
import type { Editor } from '../draft/use-editor';
import { useIntake } from '../draft/use-intake';
import { Duplicates, ImportProblem } from './import-notices';
import { ImportSource, requestFor } from './import-source';
import { type ImportRequest, useImported } from './use-imported';

const MODES = ['merge', 'replace'] as const;
type Mode = (typeof MODES)[number];

export function ImportDialog({ editor, onClose }: { editor: Editor; onClose: () => void }) {
  const t = useTranslations('configTransfer.import');
  const [request, setRequest] = useState(requestFor(''));
  const [mode, setMode] = useState<Mode>('merge');
  const { imported, problem } = useImported(request);
  const { document } = editor;
  const result = useMemo(() => imported && withImported(document, imported, mode), [document, imported, mode]);
  const intake = useIntake(editor, onClose);
  useFileDrop((file) => changeRequest(requestFor(file)));

  function changeRequest(next: ImportRequest) {
    intake.reset();
    setRequest(next);
  }

  function changeMode(next: Mode) {
    intake.reset();
    setMode(next);
  }

  function whyNot() {
    if (!result) return t('why.nothing');
    // A merge would drop the lines that cannot be read.
    if (editor.broken) return mode === 'merge' ? t('why.broken') : undefined;
    return isSameDocument(document, result) ? t('why.same') : undefined;
  }

  function apply() {
    if (imported) intake.take((current) => withImported(current, imported, mode));
  }

  return (
    <Dialog open wide onOpenChange={onClose} title={t('title', { name: editor.name })} description={t('description')}>
      <ImportSource request={request} onChange={changeRequest} />
      <div className="flex items-center gap-3 border-t pt-4">
        <SegmentedControl
          label={t('mode')}
          value={mode}
          options={MODES.map((value) => ({ value, label: t(`modes.${value}`) }))}
          onChange={changeMode}
        />
        <p className="text-muted text-xs">{t(`modeHints.${mode}`)}</p>
      </div>
      {problem && <ImportProblem problem={problem} />}
      {imported && <Duplicates duplicates={imported.duplicates} />}
      {result && <DocumentDiff before={document} after={result} />}
      {intake.refusal && <ProblemNotice problem={intake.refusal} />}
      <DialogFooter>
        <Button variant="primary" pending={intake.isPending} disabledReason={whyNot()} onClick={apply}>
          {t('confirm')}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}

function withImported(current: ConfigDocument, { document, format }: ImportedConfig, mode: Mode): ConfigDocument {
  if (mode === 'merge') return withPasted(current, document);
  if (format === 'properties') return document;
  // JSON and YAML bring no comments, so the keys that stay keep theirs.
  const values = new Map<string, string | null>(current.entries.map(({ key }) => [key, null]));
  for (const { key, value } of document.entries) values.set(key, value);
  return withValues(current, values);
}
