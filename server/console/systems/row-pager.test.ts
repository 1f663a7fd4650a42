import { expect, test, vi } from 'vitest';
import { SecretMasker } from '../secrets/secret-masker';
import { rowPager } from './row-pager';

const masker = new SecretMasker({ key: 'key' }, { name: 'main', configRoots: [] });

/** Ten rows. `tones` names those that have one, by their index. */
function group(name, tones = {}) {
  const rows = () =>
    Array.from({ length: 10 }, (_, id) => ({
      key: `${name}/${id}`,
      path: '/',
      cells: [`${name}/${id}`],
      tone: tones[id],
    }));
  return { tones: vi.fn(() => rows().map(({ tone }) => tone)), rows: vi.fn(rows) };
}

const manyGroups = () => Array.from({ length: 500 }, (_, index) => group(`t${index}`));
const tableOf = (groups) => ({ rowGroups: () => groups });
const keysOf = ({ rows }) => rows.map(({ key }) => key);
const asked = (groups, method) => groups.filter((one) => one[method].mock.calls.length > 0).length;

test('without a filter, only the rows on the page are made', async () => {
  const groups = manyGroups();
  const page = await rowPager({ filter: '', offset: 2000 }, masker)(tableOf(groups));
  expect([page.matching, page.rows.length, keysOf(page)[0]]).toEqual([5000, 100, 't200/0']);
  expect(asked(groups, 'rows')).toBe(10);
});

test.for(['', '/3'])('with the filter "%s", a change costs the work for its own group alone', async (filter) => {
  const [pageOf, groups] = [rowPager({ filter, offset: 0 }, masker), manyGroups()];
  const before = await pageOf(tableOf(groups));
  vi.clearAllMocks();

  const changed = groups.with(400, group('t400', { 3: 'warn' })).with(450, group('t450', { 3: 'danger' }));
  const after = await pageOf(tableOf(changed));
  expect([after.matching, ...keysOf(after).slice(0, 2)]).toEqual([before.matching, 't450/3', 't400/3']);
  expect(after.rows[2]).toBe(before.rows[0]);
  expect([asked(groups, 'rows'), asked(groups, 'tones')]).toEqual([0, 0]);

  const shorter = await pageOf(tableOf(groups.slice(1)));
  expect(shorter.matching).toBe(before.matching - before.matching / 500);
  expect(keysOf(shorter)[0]).toMatch(/^t1\//);
});
