import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { DAY_MS, fakeClock } from '@/e2e/support/clock';
import { DIALECTS, newStoreLocation, openTestDatabase, openTestStore } from '@/e2e/support/store';
import { PIN_HISTORY_LIMITS } from '@/lib/model/activity/pin-history';
import { OPEN_ACL } from '@/lib/model/znode';
import { PinVersionPruner } from './pruner';
import { bytesOf } from './writer';

const DATA = Buffer.alloc(1000);
const VERSION_BYTES = bytesOf({ path: '/a', acl: OPEN_ACL, data: DATA });

describe.each(DIALECTS)('on %s', (dialect) => {
  async function open(limits = {}) {
    const location = await newStoreLocation(dialect);
    const [store, database] = [await openTestStore(location), await openTestDatabase(location)];
    await store.recorder.claim('c', { owner: 'me', host: 'here', pid: 1 }, undefined);

    async function pin(root) {
      await store.pins.add('c', root, 'dana', new Map(), { keepValues: true });
      const { id, history } = (await store.pins.list('c')).find(({ path }) => path === root);
      let reading = 0;
      async function write(path, { type = 'setData', owner = 'me', isWhole = true } = {}) {
        const version = {
          ...{ path, type, reading: ++reading, seenAt: Date.now(), unseenSince: null, skipped: 0, changing: null },
          ...{ user: null, omitted: null, stat: null, counter: 0, acl: OPEN_ACL, data: DATA },
        };
        const batch = { versions: [version], counters: [], settled: [], lastReading: isWhole ? reading : undefined };
        await store.pinWriter.write(history.id, owner, batch);
      }
      const versions = async (path) =>
        (await store.pinVersions.versionsOf(history.id, path))
          .map(({ type, reading, replacedIn }) => `${type} ${reading}-${replacedIn ?? ''}`)
          .reverse();
      return { id, history: history.id, write, versions, kept: () => store.pinVersions.keptReadings(history.id) };
    }

    const sum = async (query) => Object.values((await sql.raw(query).execute(database.read)).rows[0])[0];
    return { store, pin, sum, pruner: new PinVersionPruner(database, { ...PIN_HISTORY_LIMITS, ...limits }) };
  }

  test.each([{ nodeVersions: 2 }, { nodeBytes: 2 * VERSION_BYTES }])(
    'a busy node’s oldest versions become one mark, with %o',
    async (limits) => {
      const { pin, pruner, sum } = await open(limits);
      const { history, write, versions, kept } = await pin('/');
      await write('/q');
      for (const round of [0, 1]) {
        for (let count = 0; count < 4; count++) await write('/a');
        await pruner.pruneNodes(history, ['/a', '/q']);
        expect(await versions('/a')).toEqual(
          round === 0 ? ['pruned 2-4', 'setData 4-5', 'setData 5-'] : ['pruned 2-8', 'setData 8-9', 'setData 9-'],
        );
      }
      expect([await versions('/q'), await kept()]).toEqual([['setData 1-'], { first: 1, last: 9 }]);
      expect(await sum('SELECT count(data) FROM pin_versions')).toBe(3);
      expect(await sum('SELECT bytes FROM pin_histories')).toBe(await sum('SELECT sum(bytes) FROM pin_versions'));
    },
  );

  test('pins share the cluster’s room, and lose first what was replaced first', async () => {
    const { pin, pruner } = await open({ pinBytes: 4 * VERSION_BYTES, clusterBytes: 6 * VERSION_BYTES });
    const { write, versions, kept } = await pin('/');
    await write('/q');
    for (let count = 0; count < 5; count++) await write('/a');
    await pruner.pruneCluster('c');
    expect([await versions('/a'), await kept()]).toEqual([
      ['setData 4-5', 'setData 5-6', 'setData 6-'],
      { first: 4, last: 6 },
    ]);
    await pin('/other');
    await Promise.all([pruner.pruneCluster('c'), pruner.pruneCluster('c')]);
    expect([await versions('/q'), await versions('/a')]).toEqual([['setData 1-'], ['setData 5-6', 'setData 6-']]);
  });

  test('a version expires by when it was replaced, and a stopped pin as a whole', async () => {
    const clock = fakeClock();
    const { store, pin, pruner, sum } = await open();
    const [{ write, versions }, stopped] = [await pin('/'), await pin('/stopped')];
    for (const path of ['/a', '/a', '/gone', '/q']) await write(path);
    await write('/gone', { type: 'delete' });
    await stopped.write('/stopped');
    await store.pins.endOutgrown('c', 'me', stopped.id);
    clock.pass((PIN_HISTORY_LIMITS.days + 1) * DAY_MS);
    await write('/a');
    await pruner.pruneCluster('c');
    expect(await Promise.all(['/a', '/gone', '/q'].map(versions))).toEqual([
      ['setData 2-6', 'setData 6-'],
      [],
      ['setData 4-'],
    ]);
    expect(await store.pins.list('c')).toMatchObject([{ path: '/' }]);
    expect(await sum('SELECT count(*) FROM pin_versions')).toBe(3);
  });

  test('nothing shows of a reading that is stored in part, and nothing is written by a former recorder or pin', async () => {
    const { store, pin, sum } = await open();
    const { write, versions } = await pin('/');
    await write('/a', { owner: 'former' });
    await write('/a', { isWhole: false });
    expect(await versions('/a')).toEqual([]);
    await store.pins.remove('c', '/');
    await write('/a');
    expect(await sum('SELECT count(*) FROM pin_versions')).toBe(1);
  });

  test('versions are read back by path, however long it is', async () => {
    const { store, pin } = await open();
    const { history, write } = await pin('/');
    const { pinVersions, pinWriter } = store;
    const long = `/${randomBytes(4000).toString('hex')}`;
    for (const name of ['b', 'B', 'a']) await write(`${long}/${name}`);
    await write(`${long}/a`, { type: 'delete' });
    await pinWriter.write(history, 'me', { versions: [], counters: [[`${long}/b`, 1, 7]], settled: [4] });

    const versions = [];
    for await (const version of pinVersions.versionsWithin(history, long)) versions.push(version);
    expect(versions.map(({ path, counter }) => `${path.at(-1)}${counter}`)).toEqual(['B0', 'a0', 'a0', 'b7']);
    expect([...(await pinVersions.dataOf(versions)).values()]).toEqual([DATA, DATA, DATA]);
    expect(await pinVersions.deletedChildrenOf(history, long, 5)).toMatchObject([
      { path: `${long}/a`, hadChildren: false },
    ]);
    expect(await pinVersions.countCurrent(history, long)).toEqual([{ omitted: null, acl: OPEN_ACL, nodes: 2 }]);
    expect(await pinVersions.readingUpTo(history, 9)).toMatchObject({ number: 4, changing: null });
  });
});
