import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runOnPostgres } from '@/e2e/support/postgres';
import {
  auditEntry,
  connectToStore,
  newDataDir,
  newPostgresUrl,
  openTestDatabase,
  openTestStore,
} from '@/e2e/support/store';
import { copyStore } from './copy-store';

const change = (id) => ({ id, kind: 'delete', user: 'ann', at: Date.now(), paths: ['/a'] });
const saved = (bytes) => [{ type: 'deleted', path: '/a', data: new Uint8Array(bytes).fill(255), acl: [] }];
const auditOf = async ({ audit }) =>
  (await audit.list({ clusterId: 'c', paths: ['/'], general: true }, {}, 1000)).entries;

test('a store is copied whole or not at all, and never into a database that has records', async () => {
  const [dataDir, url] = [newDataDir(), await newPostgresUrl()];
  const source = await openTestStore(dataDir);
  await source.audit.append(Array.from({ length: 601 }, (_, index) => auditEntry({ user: `a\0${index}` })));
  for (const id of ['z', 'y', 'x']) await source.undo.append('c', change(id), saved(id === 'y' ? 4_100_000 : 3));
  await source.signOuts.add('session', Date.now() + 3_600_000);
  await connectToStore(dataDir).executeMultiple(`
    DELETE FROM audit_entries WHERE id = 601;
    INSERT INTO pin_histories (pin, since, bytes) VALUES ('pin', 1, 70);
    INSERT INTO pin_versions (history, path, type, reading, seen_at, skipped, bytes) VALUES (1, '/a', 'first', 1, 1, 0, 70)`);

  const target = await openTestStore({ url });
  await runOnPostgres(url, 'ALTER TABLE pin_histories ADD CONSTRAINT refusing CHECK (FALSE)');
  await expect(copyStore(dataDir, url)).rejects.toThrow(/refusing/);
  expect(await auditOf(target)).toEqual([]);
  await runOnPostgres(url, 'ALTER TABLE pin_histories DROP CONSTRAINT refusing');

  expect(Object.fromEntries(await copyStore(dataDir, url))).toMatchObject({ audit_entries: 600, undo_parts: 3 });
  expect(await auditOf(target)).toEqual(await auditOf(source));
  expect(await target.undo.list('c')).toEqual(await source.undo.list('c'));
  expect((await target.undo.load('c', 'z')).nodes).toEqual(saved(3));
  expect(await target.signOuts.has('session')).toBe(true);
  const { read } = await openTestDatabase({ url });
  expect(await read.selectFrom('pin_histories').select('bytes').execute()).toEqual([{ bytes: 70 }]);

  await target.audit.append([auditEntry({})]);
  await target.undo.append('c', change('new'), saved(1));
  expect((await auditOf(target))[0].id).toBe(602);
  expect((await target.undo.list('c')).map(({ id }) => id)).toEqual(['new', 'x', 'y', 'z']);
  await expect(copyStore(dataDir, url)).rejects.toMatchObject({ code: 'STORE_NOT_EMPTY' });
});

test('a folder without a store is refused, and is given none', async () => {
  const dataDir = newDataDir();
  await expect(copyStore(dataDir, 'postgres://127.0.0.1:1/store')).rejects.toMatchObject({ code: 'STORE_UNREADABLE' });
  expect(existsSync(join(dataDir, 'zoodeck.db'))).toBe(false);
});
