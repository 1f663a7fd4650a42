import { describe, expect, test } from 'vitest';
import { auditEntry, DIALECTS, openTestDatabase } from '@/e2e/support/store';
import { AUDIT_LIMITS } from '@/lib/model/audit/entry';
import { AuditStore } from './audit';

const entry = (user, outcome) => auditEntry({ user, outcome });

describe.each(DIALECTS)('on %s', (dialect) => {
  test('the oldest entries are deleted by count, and refusals push out only refusals', async () => {
    const database = await openTestDatabase(dialect);
    const store = new AuditStore(database, { ...AUDIT_LIMITS, effective: 2, refused: 2 });
    const users = async (clusterId = 'c', clusterName = undefined) =>
      (await store.list({ clusterId, clusterName, paths: ['/'], general: true }, {}, 100)).entries.map(
        ({ user }) => user,
      );

    await store.append([entry('a', 'ok')]);
    expect(await users()).toEqual(['a']);
    await store.append([entry('b', 'stopped'), entry('c', 'ok')]);
    await store.append(
      Array.from({ length: 50 }, (_, index) => entry(`flood${index}`, index % 2 ? 'denied' : 'invalid')),
    );
    expect(await users()).toEqual(['flood49', 'flood48', 'c', 'b']);
    expect(await users('another')).toEqual([]);
    expect(await users('another', 'another')).toEqual([]);
    expect(await users('new servers', 'c'), 'a named cluster keeps its log').toEqual(await users());
  });

  test('pages of a search neither skip nor repeat an entry of a long log, and other work goes on meanwhile', async () => {
    const database = await openTestDatabase(dialect);
    const store = new AuditStore(database);
    const users = Array.from({ length: 4500 }, (_, index) => `${index % 1000 === 498 ? 'wanted' : 'other'}${index}`);
    await store.append(users.map((user) => entry(user, 'ok')));
    const page = (before) => store.list({ clusterId: 'c', paths: ['/'], general: true }, { q: 'wanted' }, 3, before);

    let hasYielded = false;
    setImmediate(() => {
      hasYielded = true;
    });
    const first = await page();
    expect(hasYielded).toBe(true);
    const second = await page(first.entries.at(-1).id);
    expect([first.hasOlder, second.hasOlder]).toEqual([true, false]);
    expect([...first.entries, ...second.entries].map(({ user }) => user).reverse()).toEqual(
      users.filter((user) => user.startsWith('wanted')),
    );
  });

  test('a pool that is far over its limit is brought back to it by the next writes, a part each', async () => {
    const database = await openTestDatabase(dialect);
    await new AuditStore(database).append(Array.from({ length: 2000 }, () => entry('old', 'ok')));
    const store = new AuditStore(database, { ...AUDIT_LIMITS, effective: 400 });
    const sizes = [];
    for (let write = 0; write < 5; write++) {
      await store.append([entry('new', 'ok')]);
      sizes.push((await database.read.selectFrom('audit_entries').select('id').execute()).length);
    }
    expect(sizes).toEqual([1000, 400, 401, 402, 400]);
  });
});
