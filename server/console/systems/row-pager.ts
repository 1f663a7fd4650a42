import type { RowGroup, SystemCell, SystemRow, SystemTable } from '@/lib/admin/systems/system-descriptor';
import { diffLists, memoizeByObject, Pacer } from '@/lib/live';
import { sliceSections } from '@/lib/model/arrays';
import { SYSTEM_PAGE_ROWS } from '@/lib/model/systems';
import { field } from '../schemas/fields';
import { filterWords, searchableText } from '../secrets/searchable-text';
import type { SecretMasker } from '../secrets/secret-masker';

export type RowPager = ReturnType<typeof rowPager>;

const TONES = ['danger', 'warn', undefined] as const;

const textsOf = (cell: SystemCell) => (typeof cell === 'object' ? [cell?.en, cell?.zh] : [String(cell)]);
const rowText = searchableText(({ cells }: SystemRow) => cells.flatMap(textsOf).map((text) => [field.address, text]));

/** A search keeps only the texts of a group's rows, which take far less memory than the rows. */
const searchedTexts = new WeakMap<RowGroup, readonly string[]>();
const shownRows = memoizeByObject((group: RowGroup) => group.rows());

/**
 * Makes a function that gives one page of the rows that fit `filter`, with the problems first. It looks only at the
 * groups of rows that are new, and at those on the page. A page past the end becomes the last.
 */
export function rowPager({ filter, offset }: { filter: string; offset: number }, masker: SecretMasker) {
  const words = filterWords(filter);
  let last = { groups: [] as readonly RowGroup[], counts: TONES.map(() => 0) };
  /** For each of `TONES`, the indexes of the group's rows that fit. */
  const matchesOf = memoizeByObject((group: RowGroup) => {
    const matches = TONES.map((): number[] => []);
    for (const [index, tone] of group.tones().entries()) {
      if (words.every((word) => searchedTexts.get(group)?.[index]?.includes(word)))
        matches[TONES.indexOf(tone)]?.push(index);
    }
    return matches;
  });

  async function prepareSearch(group: RowGroup, pacer: Pacer): Promise<void> {
    const texts: string[] = [];
    await pacer.each(group.rows(), (row) => texts.push(rowText(row, masker)));
    searchedTexts.set(group, texts);
  }

  /** The number of matches of each tone. */
  async function countMatches(groups: readonly RowGroup[]): Promise<number[]> {
    const { removed, added } = diffLists(last.groups, groups);
    let { counts } = last;
    const count = (sign: 1 | -1) => (group: RowGroup) => {
      counts = matchesOf(group).map(({ length }, tone) => (counts[tone] ?? 0) + sign * length);
    };
    const pacer = new Pacer();
    if (words.length > 0) await pacer.each(added, (group) => searchedTexts.has(group) || prepareSearch(group, pacer));
    await pacer.each(removed, count(-1));
    await pacer.each(added, count(1));
    last = { groups, counts };
    return counts;
  }

  function* sectionsOf(groups: readonly RowGroup[], counts: readonly number[]) {
    for (const [tone, count] of counts.entries()) {
      for (const group of count > 0 ? groups : []) {
        const indexes = matchesOf(group)[tone] ?? [];
        const slice = (from: number, to: number) =>
          indexes.slice(from, to).flatMap((index) => shownRows(group)[index] ?? []);
        if (indexes.length > 0) yield { length: indexes.length, slice };
      }
    }
  }

  return async (table: SystemTable) => {
    const groups = table.rowGroups?.() ?? [groupOf(table.rows())];
    const counts = await countMatches(groups);
    const matching = counts.reduce((sum, count) => sum + count);
    const start = Math.min(offset, Math.floor(Math.max(0, matching - 1) / SYSTEM_PAGE_ROWS) * SYSTEM_PAGE_ROWS);
    return { matching, offset: start, rows: sliceSections(sectionsOf(groups, counts), start, SYSTEM_PAGE_ROWS) };
  };
}

const groupOf = memoizeByObject(
  (rows: readonly SystemRow[]): RowGroup => ({ tones: () => rows.map(({ tone }) => tone), rows: () => rows }),
);
