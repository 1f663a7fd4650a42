import { useMemo } from 'react';
import { useTranslations } from 'use-intl';
import { useEditorMasks } from '@/components/secrets/use-editor-masks';
import { CodeEditor } from '@/components/ui/code-editor';
import { markLines, whenEmpty } from '@/components/ui/editor-marks';
import { isTextMode } from '@/lib/model/data/modes';
import { type Value, withText } from '@/lib/model/data/value';
import { useLanguage } from './languages';

interface ValueEditorProps {
  label: string;
  value: Value;
  faultyLine?: number;
  /** Without it, the value is read-only. */
  onChange?: (value: Value) => void;
}

export function ValueEditor({ label, value, faultyLine, onChange }: ValueEditorProps) {
  const language = useLanguage(value.mode);
  const masks = useEditorMasks();
  const noData = useTranslations('treeData')(onChange ? 'noDataYet' : 'noData');
  const extensions = useMemo(
    () => [language ?? [], masks, whenEmpty(noData), markLines(faultyLine ? [faultyLine] : [])],
    [language, masks, noData, faultyLine],
  );
  return (
    <CodeEditor
      // Undo must not carry text over into hex.
      key={isTextMode(value.mode) ? 'text' : value.mode}
      aria-label={label}
      className="flex-1"
      value={value.text}
      extensions={extensions}
      readOnly={!onChange}
      onChange={(text) => onChange?.(withText(value, text))}
    />
  );
}
