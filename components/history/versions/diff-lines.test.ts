import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffLines, foldUnchanged } from './diff-lines';

const SIGNS = { same: ' ', removed: '-', added: '+' };
const printed = (lines) => lines.map(({ kind, number, text }) => `${SIGNS[kind]}${number} ${text}`);
const numbered = (count, text = (line) => `line ${line}`) => Array.from({ length: count }, (_, line) => text(line));
const without = (lines, kind) => lines.filter((line) => line.kind !== kind).map(({ text }) => text);

test('a replaced line says which of its characters differ', () => {
  const lines = diffLines('a\nport=80\nb\n', 'a\nport=8443\nb\nc\n');
  expect(printed(lines)).toEqual([' 1 a', '-2 port=80', '+2 port=8443', ' 3 b', '+4 c']);
  expect(lines.slice(1, 3).map(({ text, differs }) => text.slice(differs.from, differs.to))).toEqual(['0', '443']);
});

test('a change of line endings, or of the final line break, shows', () => {
  expect(printed(diffLines('a\r\n', 'a\n'))).toEqual(['-1 a\r', '+1 a']);
  expect(printed(diffLines('a', 'a\n'))).toEqual([' 1 a', '+2 ']);
});

test('a side that is undefined has no lines', () => {
  expect(printed(diffLines('a\nb\n', undefined))).toEqual(['-1 a', '-2 b']);
  expect(diffLines(undefined, undefined)).toEqual([]);
});

test('both texts can be read back from the diff, and folding loses no line', () => {
  const text = fc.array(fc.constantFrom('a', 'a', 'a', 'a', 'b', 'c'), { minLength: 1, maxLength: 40, size: 'max' });
  fc.assert(
    fc.property(text, text, (before, after) => {
      const lines = diffLines(before.join('\n'), after.join('\n'));
      expect([without(lines, 'added'), without(lines, 'removed')]).toEqual([before, after]);
      const blocks = foldUnchanged(lines);
      expect(blocks.flatMap((block) => block.lines)).toEqual(lines);
      expect(blocks.flatMap((block) => (block.isFolded ? without(block.lines, 'same') : []))).toEqual([]);
    }),
    { seed: 1 },
  );
});

test('texts that differ in too many lines to match up keep their common start and end', () => {
  const [before, after] = ['old', 'new'].map((word) => ['top', ...numbered(2000, (line) => word + line), 'end']);
  const lines = diffLines(before.join('\n'), after.join('\n'));
  expect([without(lines, 'added'), without(lines, 'removed')]).toEqual([before, after]);
  expect(printed(lines.filter(({ kind }) => kind === 'same'))).toEqual([' 1 top', ' 2002 end']);
});

test('unchanged lines are folded, but for three on each side of a change', () => {
  const before = numbered(100);
  const sizes = (after) =>
    foldUnchanged(diffLines(before.join('\n'), after.join('\n'))).map(({ lines, isFolded }) => [
      lines.length,
      isFolded,
    ]);
  expect(sizes(before.with(50, 'changed'))).toEqual([
    [47, true],
    [8, false],
    [46, true],
  ]);
  expect(sizes(before)).toEqual([[100, false]]);
});
