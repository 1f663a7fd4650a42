import { describe, expect, test } from 'vitest';
import { DIALECTS, openTestDatabase } from '@/e2e/support/store';
import { SessionNameStore } from './session-names';

const location = { address: '10.0.0.7:4001', server: 'zk1:2181' };
const run = (from, to, user) => ({ session: '0xff00000000000001', from, to, user, action: 'tree.set' });
const usersAt = async (store, zxids, session = '0xff00000000000001') =>
  (await store.findRequesters(zxids.map((zxid) => ({ session, zxid })))).map((found) => found?.user);

describe.each(DIALECTS)('on %s', (dialect) => {
  const open = async (limits) => new SessionNameStore(await openTestDatabase(dialect), limits);

  test('what is learnt of a session adds up, within its own cluster', async () => {
    const store = await open();
    const client = { name: 'web-1', path: '/locks' };
    await store.addSessions('a', [
      { id: '0x1', location: { ...location, server: 'old' } },
      { id: '0x1', client },
    ]);
    await store.addSessions('a', [{ id: '0x1', location }]);
    expect([...(await store.findSessions('a', ['0x1', '0x2'])).values()]).toEqual([{ id: '0x1', location, client }]);
    expect((await store.findSessions('b', ['0x1'])).size).toBe(0);
  });

  test('a write has a user only within a run of its own session', async () => {
    const store = await open();
    await store.addRuns([run(0xfn, 0xfn, 'ann'), run(0x100000001n, 0x100000002n, 'bob')]);
    await store.addRuns([run(0xfn, 0x11n, 'ann')]);
    const zxids = ['0xe', '0xf', '0x11', '0x12', '0x100000002', '0x100000003'];
    expect(await usersAt(store, zxids)).toEqual([undefined, 'ann', 'ann', undefined, 'bob', undefined]);
    expect(await usersAt(store, ['0xf'], '0x1')).toEqual([undefined]);
  });

  test('past its limits, the oldest go', async () => {
    const store = await open({ sessions: 2, writeRuns: 2 });
    const ids = ['0x1', '0x2', '0x3'];
    await store.addSessions('other', [{ id: '0x1', location }]);
    await store.addSessions(
      'a',
      ids.map((id) => ({ id, location })),
    );
    expect([...(await store.findSessions('a', ids)).keys()]).toEqual(['0x2', '0x3']);
    expect((await store.findSessions('other', ids)).size).toBe(1);
    await store.addRuns([1n, 2n, 3n].map((zxid) => run(zxid, zxid, 'ann')));
    expect(await usersAt(store, ids)).toEqual([undefined, 'ann', 'ann']);
  });
});
