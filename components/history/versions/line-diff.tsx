import clsx from 'clsx';
import { UnfoldVertical } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { useTranslations } from 'use-intl';
import { MaskedText } from '@/components/secrets/masked-text';
import { toFieldText, VisibleWhitespace } from '@/components/ui/visible-whitespace';
import { type DiffBlock, type DiffLine, diffLines, foldUnchanged } from './diff-lines';

/** A megabyte of data would take the browser seconds to lay out, so it is shown in steps. */
const STEP = { lines: 300, characters: 2000 };
const CONTEXT_CHARACTERS = 120;

const STYLES = {
  same: { Tag: 'span', line: '', highlight: '' },
  removed: { Tag: 'del', line: "bg-danger-soft before:text-danger before:content-['−']", highlight: 'bg-danger/20' },
  added: { Tag: 'ins', line: "bg-ok-soft before:text-ok before:content-['+']", highlight: 'bg-ok/20' },
} as const;

/** An undefined side has no lines. */
export function LineDiff({ before, after }: Record<'before' | 'after', string | undefined>) {
  const t = useTranslations('versions');
  const blocks = useMemo(() => foldUnchanged(diffLines(before, after)), [before, after]);
  const [limit, setLimit] = useState(STEP.lines);
  let room = limit;
  const shown = blocks.filter(({ lines, isFolded }) => {
    const fits = room > 0;
    room -= isFolded ? 1 : Math.min(lines.length, STEP.lines / 3);
    return fits;
  });
  if (blocks.length === 0) return null;
  return (
    <div className="shrink-0 overflow-hidden rounded-md border font-mono text-xs/5">
      {shown.map((block, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: blocks never move
        <Block key={index} {...block} />
      ))}
      {shown.length < blocks.length && <More onClick={() => setLimit(limit + STEP.lines)}>{t('moreChanges')}</More>}
    </div>
  );
}

function Block({ lines, isFolded }: DiffBlock) {
  const t = useTranslations('versions');
  const [limit, setLimit] = useState(isFolded ? 0 : STEP.lines);
  const count = lines.length - limit;
  return (
    <>
      {lines.slice(0, limit).map((line) => (
        <Line key={line.kind + line.number} line={line} />
      ))}
      {count > 0 && (
        <More onClick={() => setLimit(limit + STEP.lines)}>{t(isFolded ? 'unchanged' : 'moreLines', { count })}</More>
      )}
    </>
  );
}

function More({ onClick, children }: { onClick(): void; children: ReactNode }) {
  return (
    <button
      type="button"
      onClick={onClick}
      className="flex h-6 w-full items-center gap-2 bg-canvas px-3 font-sans text-muted -outline-offset-2 hover:text-fg"
    >
      <UnfoldVertical className="size-3.5" />
      {children}
    </button>
  );
}

/** Of a long line, only what differs and a little around it is shown at first. */
function Line({ line: { kind, text, number, differs } }: { line: DiffLine }) {
  const t = useTranslations('versions');
  const [isWhole, setIsWhole] = useState(false);
  const { Tag, line, highlight } = STYLES[kind];
  const isCut = !isWhole && text.length > STEP.characters;
  const start = isCut ? Math.max(0, (differs?.from ?? 0) - CONTEXT_CHARACTERS) : 0;
  const end = isCut
    ? Math.min(start + STEP.characters, (differs?.to ?? text.length) + CONTEXT_CHARACTERS)
    : text.length;
  const part = text.slice(start, end);
  const range = differs && { from: differs.from - start, to: differs.to - start, className: highlight };
  return (
    <Tag className={clsx('relative flex no-underline before:absolute before:left-11', line)}>
      <span
        aria-hidden
        data-number={number}
        className="w-10 shrink-0 pr-1 text-right text-muted before:content-[attr(data-number)]"
      />
      <span className="min-w-0 flex-1 whitespace-break-spaces break-all pr-2 pl-5">
        {start > 0 && '…'}
        {kind === 'same' ? <MaskedText text={toFieldText(part)} /> : <ChangedText text={part} highlight={range} />}
        {end < text.length && '…'}
        {isCut && (
          <button type="button" className="ml-2 font-sans text-accent underline" onClick={() => setIsWhole(true)}>
            {t('wholeLine', { count: text.length })}
          </button>
        )}
      </span>
    </Tag>
  );
}

/** Indentation is left unmarked, unless it is what differs. */
function ChangedText({ text, highlight }: Parameters<typeof VisibleWhitespace>[0]) {
  const indent = Math.min(text.length - text.trimStart().length, highlight?.from ?? text.trimEnd().length);
  const range = highlight && { ...highlight, from: highlight.from - indent, to: highlight.to - indent };
  return (
    <>
      {text.slice(0, indent)}
      <VisibleWhitespace text={text.slice(indent)} highlight={range} />
    </>
  );
}
