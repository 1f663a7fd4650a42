import { diffArrays } from 'diff';
import { commonPrefixAndSuffix } from '@/lib/model/text';

export interface DiffLine {
  kind: 'same' | 'removed' | 'added';
  text: string;
  /** From 1, in the old text for a removed line and in the new text for the others. */
  number: number;
  /** What differs from the line that it replaces, or that replaces it. */
  differs?: { from: number; to: number };
}

/** Lines to show, or unchanged lines that are far from any change. */
export interface DiffBlock {
  lines: DiffLine[];
  isFolded: boolean;
}

/** The search costs the square of the edits. Past this many, all between the first and the last counts as replaced. */
const MAX_EDITS = 1000;
const CONTEXT_LINES = 3;

/** An undefined text has no lines. A carriage return stays in its line, so that a change of line endings shows. */
export function diffLines(before: string | undefined, after: string | undefined): DiffLine[] {
  const [old, next] = [before?.split('\n') ?? [], after?.split('\n') ?? []];
  // A final line break starts no line, unless it is what differs.
  if ([old, next].every((side) => side.length === 0 || side.at(-1) === '')) for (const side of [old, next]) side.pop();

  const lines: DiffLine[] = [];
  const numbers = { old: 0, next: 0 };
  let removed: DiffLine[] = [];
  for (const { kind, texts } of runsOf(old, next)) {
    const run = texts.map((text): DiffLine => {
      if (kind !== 'added') numbers.old++;
      if (kind !== 'removed') numbers.next++;
      return { kind, text, number: kind === 'removed' ? numbers.old : numbers.next };
    });
    if (kind === 'added' && removed.length === run.length) markDifferences(removed, run);
    removed = kind === 'removed' ? run : [];
    for (const line of run) lines.push(line);
  }
  return lines;
}

function runsOf(old: string[], next: string[]): { kind: DiffLine['kind']; texts: string[] }[] {
  const found = old.length > 0 && next.length > 0 && diffArrays(old, next, { maxEditLength: MAX_EDITS });
  if (found)
    return found.map(({ added, removed, value }) => ({
      kind: added ? 'added' : removed ? 'removed' : 'same',
      texts: value,
    }));

  const shorter = Math.min(old.length, next.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === next[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return [
    { kind: 'same', texts: old.slice(0, head) },
    { kind: 'removed', texts: old.slice(head, old.length - tail) },
    { kind: 'added', texts: next.slice(head, next.length - tail) },
    { kind: 'same', texts: old.slice(old.length - tail) },
  ];
}

function markDifferences(removed: DiffLine[], added: DiffLine[]): void {
  for (const [index, old] of removed.entries()) {
    const next = added[index] ?? old;
    const { head, tail } = commonPrefixAndSuffix(old.text, next.text);
    if (head + tail > 0) for (const line of [old, next]) line.differs = { from: head, to: line.text.length - tail };
  }
}

/** A text without changes is not folded, since it is then all there is to see. */
export function foldUnchanged(lines: DiffLine[]): DiffBlock[] {
  const blocks: DiffBlock[] = [];
  let shownFrom = 0;
  for (let start = 0; start < lines.length; start++) {
    let end = start;
    while (lines[end]?.kind === 'same') end++;
    const from = start === 0 ? 0 : start + CONTEXT_LINES;
    const to = end === lines.length ? end : end - CONTEXT_LINES;
    if (to - from > CONTEXT_LINES && to - from < lines.length) {
      blocks.push({ lines: lines.slice(shownFrom, from), isFolded: false });
      blocks.push({ lines: lines.slice(from, to), isFolded: true });
      shownFrom = to;
    }
    start = end;
  }
  blocks.push({ lines: lines.slice(shownFrom), isFolded: false });
  return blocks.filter((block) => block.lines.length > 0);
}
