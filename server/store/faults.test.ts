import { expect, onTestFinished, test } from 'vitest';
import { fakeClock } from '@/e2e/support/clock';
import { damageTable, lockStore, newDataDir, runSql } from '@/e2e/support/store';
import { openDatabase } from './database';
import { openStore } from './store';

const NOTES = ['notes', 'others'].map((name) => (schema) => schema.createTable(name, { text: 'text' }));

async function open(dataDir) {
  const database = await openDatabase(dataDir, NOTES);
  onTestFinished(() => database.close());
  return Object.assign(database, {
    add: (text) => database.write((transaction) => transaction.insertInto('notes').values({ text }).execute()),
    notes: async () => (await runSql(database, 'SELECT text FROM notes')).map(({ text }) => text),
  });
}

test('writes wait out a lock in their order, while reads go on and the store can be opened', async () => {
  const clock = fakeClock();
  const dataDir = newDataDir();
  const database = await open(dataDir);
  const unlock = await lockStore(dataDir);

  const writes = Promise.all(['a', 'b', 'c'].map(database.add));
  clock.pass(3000);
  await expect.poll(() => database.health.fault?.error.code).toBe('STORE_LOCKED');
  expect(await database.notes()).toEqual([]);
  expect(await (await open(dataDir)).notes()).toEqual([]);

  await unlock();
  await writes;
  expect(await database.notes()).toEqual(['a', 'b', 'c']);
  expect(database.health.fault).toBeUndefined();
});

test('the first write after one that gave up on a lock succeeds', async () => {
  const clock = fakeClock();
  const dataDir = newDataDir();
  const database = await open(dataDir);
  const unlock = await lockStore(dataDir);

  const late = database.add('late');
  clock.pass(60_000);
  await expect(late).rejects.toMatchObject({ code: 'STORE_LOCKED' });
  await unlock();
  await database.add('next');
  expect(await database.notes()).toEqual(['next']);
});

test('a full store keeps what it has, and works again once there is room', async () => {
  const database = await open(newDataDir());
  await database.add('kept');
  await runSql(database, 'PRAGMA max_page_count = 1');

  await expect(database.add('x'.repeat(100_000))).rejects.toThrow(/Free some space, and keep/);
  expect(database.health.fault.error.code).toBe('STORE_FULL');
  expect(await database.notes()).toEqual(['kept']);

  await runSql(database, 'PRAGMA max_page_count = 1000');
  await database.add('x'.repeat(100_000));
  expect(database.health.fault).toBeUndefined();
});

test('only a damaged store is to be moved aside, and not one that lacks room for a migration', async () => {
  const dataDir = newDataDir();
  await (await openDatabase(dataDir, NOTES)).close();
  const growing = [...NOTES, (schema) => schema.execute('PRAGMA max_page_count = 1', 'CREATE TABLE more (text TEXT)')];
  const { message } = await openDatabase(dataDir, growing).catch((error) => error);
  expect(message).toContain('Free some space');
  expect(message).not.toContain('aside');
});

test('damage is reported for good, although other tables still take writes', async () => {
  const dataDir = newDataDir();
  await (await openDatabase(dataDir, NOTES)).close();
  await damageTable(dataDir, 'others');
  const database = await open(dataDir);

  await expect(runSql(database, 'SELECT * FROM others')).rejects.toThrow(/damaged.*restore/);
  await database.add('a');
  expect(database.health.fault.error.code).toBe('STORE_DAMAGED');
});

test('a sign-out holds while the store is locked, and is stored afterwards', async () => {
  const clock = fakeClock();
  const dataDir = newDataDir();
  const [store, other] = [await openStore(dataDir), await openStore(dataDir)];
  onTestFinished(async () => void (await Promise.all([store.close(), other.close()])));
  const unlock = await lockStore(dataDir);

  const adding = store.signOuts.add('session', Date.now() + 3_600_000);
  expect(await store.signOuts.has('session')).toBe(true);
  clock.pass(60_000);
  await adding;
  expect(await other.signOuts.has('session')).toBe(false);

  await unlock();
  await expect.poll(() => other.signOuts.has('session'), { timeout: 30_000 }).toBe(true);
});
