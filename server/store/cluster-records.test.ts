import { expect, onTestFinished } from 'vitest';
import { test } from '@/e2e/support/fixture';
import {
  auditEntry,
  DIALECTS,
  newDataDir,
  newStoreLocation,
  openTestDatabase,
  openTestStore,
} from '@/e2e/support/store';
import { openTestConsole } from '@/e2e/support/use-cases/test-console';

test.each(DIALECTS)('on %s, records move to another id, whose own state is left as it is', async (dialect) => {
  const location = await newStoreLocation(dialect);
  const [store, database] = [await openTestStore(location), await openTestDatabase(location)];
  const entry = { format: 1, kind: 'lock', path: '/l', at: 1, event: '{}' };
  const recorder = { host: 'web', pid: 1, first_at: 1, beat_at: 1 };
  const rows = {
    activity_entries: [
      { ...entry, cluster: 'old', uid: 'forced old h' },
      { ...entry, cluster: 'other', uid: 'forced other h' },
    ],
    activity_facts: [
      ['old', 'slots', 'a'],
      ['old', 'slots', 'b'],
      ['old', 'locks', 'c'],
      ['new', 'locks', 'd'],
    ].map(([cluster, area, key]) => ({ cluster, area, key, fact: '1' })),
    activity_recorders: [
      { ...recorder, cluster: 'old', owner: 'a' },
      { ...recorder, cluster: 'new', owner: 'b' },
    ],
  };
  await database.write(async (transaction) => {
    for (const [table, values] of Object.entries(rows)) await transaction.insertInto(table).values(values).execute();
  });
  await store.audit.append([auditEntry({ clusterId: 'old' })]);
  await store.undo.append('old', { id: 'change', kind: 'delete', user: 'ann', at: Date.now(), paths: ['/a'] }, []);

  await store.moveRecords('old', 'new');
  const moved = async (table, column) =>
    (await database.read.selectFrom(table).select(column).where('cluster', '=', 'new').orderBy(column).execute()).map(
      (row) => row[column],
    );
  expect(await moved('activity_entries', 'uid')).toEqual(['forced new h']);
  expect(await moved('activity_facts', 'key')).toEqual(['a', 'b', 'd']);
  expect(await moved('activity_recorders', 'owner')).toEqual(['b']);
  expect(await moved('undo_changes', 'id')).toEqual(['change']);
  expect((await store.audit.list({ clusterId: 'new', paths: ['/'], general: false }, {}, 10)).entries).toHaveLength(1);
});

test('a cluster that is given a name opens with the records of its hosts', async ({ hosts }) => {
  const dataDir = newDataDir();
  const { undo } = await openTestStore(dataDir);
  await undo.append(hosts, { id: 'change', kind: 'delete', user: 'ann', at: Date.now(), paths: ['/a'] }, []);
  const named = await openTestConsole(hosts, { id: 'name main', formerId: hosts }, dataDir);
  onTestFinished(() => named.close());
  expect([await undo.list('name main'), await undo.list(hosts)]).toMatchObject([[{ id: 'change' }], []]);
});
