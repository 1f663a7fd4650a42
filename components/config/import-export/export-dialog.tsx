import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useState } from 'react';
import { useTranslations } from 'use-intl';
import { useRunQuery } from '@/components/live';
import { ExportSecretsOption } from '@/components/secrets/export-secrets-option';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import { saveToDisk } from '@/components/ui/save-file';
import { SegmentedControl } from '@/components/ui/segmented-control';
import {
  CONFIG_FORMATS,
  type ConfigFormat,
  FORMAT_NAMES,
  formatOfFileName,
} from '@/lib/model/config/formats/names-and-limits';
import type { ErrorInfo } from '@/lib/model/errors';
import { ok } from '@/lib/model/outcome';
import { documentTexts } from '@/lib/model/secrets/document-texts';
import { hasMask } from '@/lib/model/secrets/mask-marker';
import { useEditor } from '../draft/editor-context';
import { configExportFileName, exportConfig } from './export-config';

export function ConfigExportDialog({ onClose }: { onClose: () => void }) {
  const editor = useEditor();
  const runQuery = useRunQuery();
  const t = useTranslations('configImportExport.export');
  const { name, opaque, published, dirty } = editor;
  const [format, setFormat] = useState<ConfigFormat>(
    CONFIG_FORMATS.find((it) => it === formatOfFileName(name)) ?? 'properties',
  );
  const [wantsDraft, setWantsDraft] = useState(false);
  const publishedDocument = wantsDraft && dirty ? null : published.document;
  const side = publishedDocument ? 'published' : 'draft';
  const content = publishedDocument ?? editor.document;
  const fileName = configExportFileName(name, format);

  const hasSecret = documentTexts(content).some(hasMask);
  const [wantsSecrets, setWantsSecrets] = useState(false);
  const isUnmasked = hasSecret && wantsSecrets && publishedDocument !== null;

  const saving = useMutation({
    async mutationFn(): Promise<ErrorInfo | undefined> {
      // Revealing is audited by itself. A draft is the user's own, and can be saved while the dashboard is down.
      const audited = isUnmasked ? undefined : await runQuery('config.export', { path: editor.path });
      if (publishedDocument && audited && audited.status !== 'ok') return audited.error;
      const outcome = isUnmasked ? await runQuery('config.revealFile', { path: editor.path }) : ok(content);
      if (outcome.status !== 'ok') return outcome.error;
      saveToDisk(fileName, exportConfig(outcome.value, format));
      onClose();
    },
  });

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={t('title', { name })}
      description={t(`what.${side}`, { count: content.entries.length, fileName })}
    >
      <div className="flex flex-wrap justify-between gap-3">
        <SegmentedControl
          label={t('format')}
          value={format}
          options={CONFIG_FORMATS.map((value) => ({ value, label: FORMAT_NAMES[value] }))}
          onChange={setFormat}
        />
        {dirty && published.document && (
          <SegmentedControl
            label={t('side')}
            value={side}
            options={(['published', 'draft'] as const).map((value) => ({ value, label: t(`sides.${value}`) }))}
            onChange={(value) => setWantsDraft(value === 'draft')}
          />
        )}
      </div>
      <p className="text-muted text-xs">{t(`hints.${format}`)}</p>
      {opaque.length > 0 && (
        <Notice tone="warn">
          {t('leftOut', { count: opaque.length })}
          <p className="line-clamp-3 font-mono text-xs/5">{opaque.map(({ key }) => key).join(', ')}</p>
        </Notice>
      )}
      {hasSecret && (
        <ExportSecretsOption
          paths={[editor.path]}
          unmasked={isUnmasked}
          onChange={publishedDocument ? setWantsSecrets : undefined}
        />
      )}
      {saving.data && <ErrorNotice error={saving.data} />}
      <DialogFooter>
        <Button
          variant="primary"
          icon={Download}
          disabledReason={!publishedDocument && editor.hasErrors ? t('hasErrors') : undefined}
          pending={saving.isPending}
          onClick={() => saving.mutate()}
        >
          {t('confirm')}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
