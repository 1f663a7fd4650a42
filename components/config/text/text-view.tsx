import { useMemo } from 'react';
import { useTranslations } from 'use-intl';
import { useEditorMasks } from '@/components/secrets/use-editor-masks';
import { CodeEditor } from '@/components/ui/code-editor';
import { markLines } from '@/components/ui/editor-marks';
import { textOfDraft, withText } from '@/lib/model/config/draft';
import { scanProperties } from '@/lib/model/config/properties';
import { FaultList } from '../draft/fault-list';
import type { Editor } from '../draft/use-editor';
import { Toolbar } from '../toolbar';
import { propertiesLanguage } from './language';

export function TextView({ editor }: { editor: Editor }) {
  const t = useTranslations('config.text');
  const { name, draft, blocked, faults, opaque, edit } = editor;
  const text = useMemo(() => textOfDraft(draft), [draft]);
  const scan = useMemo(() => (blocked ? scanProperties(text) : undefined), [blocked, text]);
  const masks = useEditorMasks();
  const extensions = useMemo(() => {
    const faulty = scan ? [...scan.badLines, ...scan.duplicates.flatMap(({ lines }) => lines)] : [];
    return [propertiesLanguage, masks, markLines(faulty)];
  }, [scan, masks]);

  return (
    <>
      <Toolbar>
        <p className="line-clamp-2 text-muted text-xs">
          {editor.refusal ?? (opaque.length > 0 ? t('opaque', { count: opaque.length }) : t('hint'))}
        </p>
      </Toolbar>
      <CodeEditor
        aria-label={t('label', { name })}
        className="flex-1"
        readOnly={editor.refusal !== undefined}
        value={text}
        extensions={extensions}
        onChange={(typed) => edit((current) => withText(current, typed))}
      />
      <FaultList faults={faults} scan={scan} />
    </>
  );
}
