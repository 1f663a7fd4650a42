/** How the commands print the difference between two texts. */
import { structuredPatch } from 'diff';

const CONTEXT_LINES = 3;
/** Finding the shortest diff takes quadratic time. Past this many edits, both texts are printed whole. */
const MAX_EDITS = 1000;

export function signedLines(sign: string, text: string): string[] {
  return text === ''
    ? []
    : text
        .replace(/\n$/, '')
        .split('\n')
        .map((line) => `${sign} ${line}`);
}

export function textDiffLines(before: string, after: string): string[] {
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_EDITS };
  const hunks = before && after ? structuredPatch('', '', before, after, '', '', options)?.hunks : undefined;
  if (!hunks) return signedLines('-', before).concat(signedLines('+', after));
  // Most data lacks a last line break, which is worth saying only if that is a difference.
  const endsAlike = before.endsWith('\n') === after.endsWith('\n');
  return hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    ...(hunks.length > 1 || oldStart > 1 ? [`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`] : []),
    ...lines.flatMap((line) => {
      if (line.startsWith('\\')) return endsAlike ? [] : '\\ no line break at the end';
      return `${line[0]} ${line.slice(1)}`;
    }),
  ]);
}
