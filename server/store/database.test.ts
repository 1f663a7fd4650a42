import { copyFileSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runSql } from '@/e2e/support/store';
import { openDatabase } from './database';

const FIRST = (schema) => schema.createTable('notes', { text: 'text' });
const SECOND = (schema) => schema.addColumns('notes', { author: 'text?' });

function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'zoodeck store #?%41 深圳-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test('a store is migrated once, keeps its rows, and is private to its owner', async () => {
  const folder = newFolder();
  const old = await openDatabase(folder, [FIRST]);
  await runSql(old, "INSERT INTO notes VALUES ('kept')");
  expect(readdirSync(folder).map((name) => statSync(join(folder, name)).mode & 0o777)).toEqual([0o600, 0o600, 0o600]);
  await old.close();

  await (await openDatabase(folder, [FIRST, SECOND])).close();
  const database = await openDatabase(folder, [FIRST, SECOND]);
  expect(await runSql(database, 'SELECT * FROM notes')).toEqual([{ text: 'kept', author: null }]);
  await database.close();

  await expect(openDatabase(folder, [FIRST])).rejects.toMatchObject({ code: 'STORE_FROM_NEWER_VERSION' });
});

test('once closed, the one file holds everything', async () => {
  const [folder, backup] = [newFolder(), newFolder()];
  const database = await openDatabase(folder, [FIRST]);
  await runSql(database, "INSERT INTO notes VALUES ('kept')");
  await database.close();

  copyFileSync(join(folder, 'zoodeck.db'), join(backup, 'zoodeck.db'));
  const restored = await openDatabase(backup, [FIRST]);
  expect(await runSql(restored, 'SELECT * FROM notes')).toEqual([{ text: 'kept' }]);
  await restored.close();
});

test('a migration that fails changes nothing', async () => {
  const folder = newFolder();
  await expect(openDatabase(folder, [FIRST, (schema) => schema.execute('NONSENSE')])).rejects.toMatchObject({
    code: 'STORE_UNREADABLE',
  });
  const database = await openDatabase(folder, []);
  expect(await runSql(database, 'SELECT name FROM sqlite_schema')).toEqual([]);
  await database.close();
});

test('a file that is no store is named, and left as it is', async () => {
  const file = join(newFolder(), 'zoodeck.db');
  writeFileSync(file, 'x'.repeat(5000));
  await expect(openDatabase(join(file, '..'))).rejects.toThrow(file);
  expect(statSync(file).size).toBe(5000);
});
