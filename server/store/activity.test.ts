import { randomBytes } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { activity as en } from '@/components/activity/messages.en';
import { activity as zh } from '@/components/activity/messages.zh';
import { searchTerms } from '@/components/activity/search-terms';
import { fakeClock, HOUR_MS } from '@/e2e/support/clock';
import { DIALECTS, newStoreLocation, openTestDatabase, openTestStore } from '@/e2e/support/store';
import { ACTIVITY_LIMITS, PIN_LIMITS } from '@/lib/model/activity/entry';

const recorder = (owner) => ({ owner, host: 'here', pid: 1 });
const state = { beatAt: 1, unseenSince: null, stopped: false };
const entry = (uid, kind, path, at = Date.now()) => ({ uid: `${uid}`, kind, path, at, until: null, event: { uid } });

describe.each(DIALECTS)('on %s', (dialect) => {
  async function open() {
    const location = await newStoreLocation(dialect);
    const store = await openTestStore(location);
    await store.recorder.claim('c', recorder('first'), undefined);
    return { ...store, location };
  }

  test('pruning takes the old and the surplus of a busy path, and nothing else', async () => {
    const clock = fakeClock();
    const store = await open();
    clock.pass(HOUR_MS);
    const busy = Array.from({ length: ACTIVITY_LIMITS.perPath + 5 }, (_, index) => entry(index, 'lock', '/busy'));
    const others = [entry('old', 'slot', '/s', 1), entry('kept', 'slot', '/s'), entry('calm', 'lock', '/calm')];
    await store.recorder.write('c', 'first', state, [...others, ...busy], []);
    await store.activity.prune('c');

    const { entries } = await store.activity.list('c', { limit: 5000 });
    expect(entries).toHaveLength(ACTIVITY_LIMITS.perPath + 2);
    expect(entries.slice(-3).map(({ event }) => event.uid)).toEqual([5, 'calm', 'kept']);

    const reachOf = async (filter, scopes = ['/']) => (await store.activity.reach('c', filter, scopes)).limit;
    expect([await reachOf({}), await reachOf({ kind: 'lock', path: '/bu' })]).toEqual(['room', 'room']);
    for (const filter of [{ kind: 'slot' }, { path: '/calm' }, { from: Date.now() + 1 }])
      expect(await reachOf(filter)).toBe('began');
    expect(await reachOf({}, ['/calm'])).toBe('began');
  });

  const holder = { session: '0x1f', identity: { label: 'Überweisung', host: 'web-1', pid: 4021 } };
  const manyKeys = Array.from({ length: 30 }, (_, index) => `key.${index}`);
  const EVENTS = {
    left: [
      'service',
      '/dubbo/x/providers/timestamp%3D1',
      { type: 'instance.left', service: { id: '/dubbo/x', name: 'com.example.Orders' }, address: '10.0.0.7:20880' },
    ],
    joined: [
      'service',
      '/services/订单/a',
      { type: 'instance.joined', service: { id: '/services/订单', name: '订单' }, address: '[::1]:80' },
    ],
    vacated: ['slot', '/jobs/shard-0', { type: 'slot.vacated', prefix: '/jobs/shard-', index: 0, holder }],
    published: [
      'config',
      '/files/app',
      { type: 'config.changed', release: { number: 7, author: 'dana' }, keys: [...manyKeys, 'a"b*'], keyCount: 31 },
    ],
  };

  async function openWith(events) {
    const store = await open();
    const entries = Object.entries(events).map(([uid, [kind, path, event]]) => ({ ...entry(uid, kind, path), event }));
    await store.recorder.write('c', 'first', state, entries, []);
    return async (text, messages = en, filter = {}) =>
      (await store.activity.list('c', { ...filter, search: searchTerms(text, messages), limit: 10 })).entries;
  }

  test('a search finds what a row shows, in any case, and nothing else', async () => {
    const search = await openWith(EVENTS);
    for (const [text, names, messages] of [
      ['orders', ['left']],
      ['10.0.0.7:20880', ['left']],
      ['10.0.0.7:20880 left com.example.Orders.', ['left']],
      ['orders joined', []],
      ['订单', ['joined']],
      ['[::1]', ['joined']],
      ['下线', ['left'], zh],
      ['üBERWEISUNG (web-1, pid 4021)', ['vacated']],
      ['shard-0 vacant', ['vacated']],
      ['dana release 7', ['published']],
      ['a"b*', ['published']],
      ['a*b', []],
      ['timestamp', []],
      ['identity', []],
      ['%', []],
    ]) {
      expect(
        (await search(text, messages)).map(({ path }) => path),
        text,
      ).toEqual(names.map((name) => EVENTS[name][1]));
    }
    expect((await search('key.29'))[0].event.keys[0]).toBe('key.29');
  });

  test('a search that is followed pages through a long log, and keeps up with new and pruned entries', async () => {
    const store = await open();
    const write = (entries) => store.recorder.write('c', 'first', state, entries, []);
    const rare = (uid, path = '/rare') => entry(uid, 'node', path);
    const common = (from, count) =>
      Array.from({ length: count }, (_, index) => entry(from + index, 'node', `/common/${index}`));
    await write([rare('a'), ...common(0, 999), rare('b'), rare('c', '/rare/busy'), ...common(1000, 1500), rare('d')]);
    const filter = { search: searchTerms('rare', en), limit: 2 };
    const read = store.activity.pageReader('c', filter, ['/']);
    const summary = ({ entries, hasOlder }) => [...entries.map(({ event }) => event.uid), hasOlder];

    const first = await read();
    expect(summary(first)).toEqual(['d', 'c', true]);
    expect(summary(await store.activity.list('c', { ...filter, before: first.entries[1].id }))).toEqual([
      'b',
      'a',
      false,
    ]);

    const database = await openTestDatabase(store.location);
    await database.write((transaction) => transaction.deleteFrom('activity_entries').where('uid', '=', 'c').execute());
    expect(summary(await read())).toEqual(['d', 'b', true]);
    await write([rare('e'), ...common(3000, 1200)]);
    expect(summary(await read())).toEqual(['e', 'd', true]);
  });

  test('what may hide a match is listed, and marked', async () => {
    const search = await openWith({
      gap: ['gap', '/', { type: 'gap', reason: 'stopped' }],
      storm: ['service', '/', { type: 'storm', count: 5 }],
      // Format 1 named 20 keys at most.
      cut: [
        'config',
        '/files/app',
        { type: 'config.changed', release: null, keys: manyKeys.slice(0, 20), keyCount: 30 },
      ],
    });
    const marks = async (...filter) => (await search(...filter)).map(({ kind, mayHideMatch }) => [kind, mayHideMatch]);
    expect(await marks('key.29')).toEqual([
      ['config', true],
      ['service', true],
      ['gap', true],
    ]);
    expect(await marks('key.19', en, { kind: 'config' })).toEqual([
      ['config', undefined],
      ['gap', true],
    ]);
    expect(await marks('', en, { path: '/services/billing' })).toEqual([
      ['service', true],
      ['gap', true],
    ]);
    expect(await marks('running', en, { kind: 'gap' })).toEqual([['gap', undefined]]);
  });

  test('a filter that matches nothing, and pruning, let other work go on', async () => {
    const store = await open();
    const entries = Array.from({ length: 3000 }, (_, index) => entry(index, 'lock', '/busy'));
    await store.recorder.write('c', 'first', state, entries, []);
    async function turnsDuring(work) {
      let [turns, isDone] = [0, false];
      const done = work.finally(() => (isDone = true));
      for (; !isDone; turns++) await setImmediate();
      await done;
      return turns;
    }
    for (const filter of [{ path: '/none' }, { kind: 'lock', to: 1 }]) {
      expect(await turnsDuring(store.activity.list('c', { ...filter, limit: 10 }))).toBeGreaterThanOrEqual(2);
    }
    expect(await turnsDuring(store.activity.prune('c'))).toBeGreaterThanOrEqual(5);
  });

  test('pruning forgets what was last seen of a subtree that is no longer pinned', async () => {
    const store = await open();
    const nodes = new Map(Array.from({ length: 1200 }, (_, index) => [`/node${index}`, 'denied']));
    for (const path of ['/a', '/b']) await store.pins.add('c', path, 'dana', nodes);
    const [a, b] = await store.pins.list('c');
    await store.pins.remove('c', '/a');
    await store.activity.prune('c');
    expect((await store.recorder.area('c', a.id).entries()[Symbol.asyncIterator]().next()).done).toBe(true);
    expect(await store.recorder.lastSeen('c', b.id)).toEqual(nodes);
  });

  test('a recorder that has been replaced writes nothing', async () => {
    const store = await open();
    const previous = await store.recorder.current('c');
    expect(await store.recorder.claim('c', recorder('second'), previous)).toBe(true);
    expect(await store.recorder.claim('c', recorder('third'), previous)).toBe(false);

    expect(await store.recorder.write('c', 'first', state, [entry(1, 'slot', '/s')], [['slots', '', true]])).toBe(
      false,
    );
    expect((await store.activity.list('c', { limit: 1 })).entries).toEqual([]);
    expect(await store.recorder.lastSeen('c', 'slots')).toBeUndefined();

    await store.pins.add('c', '/a', 'dana', new Map());
    const [pin] = await store.pins.list('c');
    await store.pins.endOutgrown('c', 'first', pin.id);
    const unpin = (transaction) => transaction.deleteFrom('activity_pins').execute();
    expect(await store.recorder.writeAs('c', 'first', unpin)).toBeUndefined();
    expect(await store.pins.list('c')).toEqual([pin]);
    expect(await store.recorder.writeAs('c', 'second', unpin)).toBeDefined();
    expect(await store.pins.list('c')).toEqual([]);
  });

  test('only the database’s clock ends a lease, and a claim holds before its first heartbeat', async () => {
    const clock = fakeClock();
    const store = await open();
    await store.recorder.write('c', 'first', { ...state, stopped: true }, [], []);
    const stopped = await store.recorder.current('c');
    expect(stopped.hasLease).toBe(false);
    await store.recorder.claim('c', recorder('second'), stopped);
    expect(await store.recorder.current('c')).toMatchObject({ owner: 'second', hasLease: true, beatAt: 1 });
    for (const error of [HOUR_MS, -HOUR_MS]) {
      clock.setError(error);
      // SQLite's clock is this machine's.
      expect((await store.recorder.current('c')).hasLease).toBe(dialect === 'postgres');
    }
  });

  test('pins are bounded, and pinning twice is no error', async () => {
    const { pins } = await open();
    for (let index = 0; index < PIN_LIMITS.pins; index++) await pins.add('c', `/${index}`, 'dana', new Map());
    await pins.add('c', '/0', 'dana', new Map());
    await expect(pins.add('c', '/more', 'dana', new Map())).rejects.toMatchObject({ code: 'TOO_MANY_PINS' });
    expect(await pins.list('c')).toHaveLength(PIN_LIMITS.pins);
  });

  test('long paths and control characters are kept, and searched', async () => {
    const store = await open();
    const long = `/${randomBytes(4000).toString('hex')}`;
    const seen = new Map([
      ['\0', 'a\0'],
      ['\x01', '\ud800'],
      [`${long}a`, 1],
      [`${long}b`, 2],
    ]);
    await store.pins.add('c', long, 'dana', seen);
    const [{ id }] = await store.pins.list('c');
    expect([...(await store.recorder.lastSeen('c', id))]).toEqual([...seen]);

    const event = { type: 'lock.taken', holder: { host: 'we\0b', label: '\ud800' } };
    const updates = [
      [id, `${long}a`],
      [id, `${long}b`, 3],
    ];
    await store.recorder.write('c', 'first', state, [{ ...entry(1, 'lock', long), event }], updates);
    expect([...(await store.recorder.lastSeen('c', id)).values()].slice(2)).toEqual([3]);
    const { entries } = await store.activity.list('c', { search: searchTerms('e\0B', en), limit: 1 });
    expect(entries).toMatchObject([{ path: long, event }]);

    const target = { path: long, kind: 'noInstance', subject: long };
    for (const user of ['ann', 'bob']) await store.dismissals.add('c', target, user);
    expect(await store.dismissals.list('c')).toMatchObject([{ ...target, user: 'ann' }]);
    await store.dismissals.remove('c', target);
    expect(await store.dismissals.list('c')).toEqual([]);
  });

  test('a sample of the ensemble replaces the one of an hour before', async () => {
    const { ensembleSamples } = await open();
    const samples = [1, HOUR_MS + 1, HOUR_MS + 5000].map((at) => ({ at, servers: [{ address: 'zk1' }] }));
    await ensembleSamples.add('c', samples);
    expect(await ensembleSamples.list('c', HOUR_MS)).toEqual([]);
    expect(await ensembleSamples.list('c', HOUR_MS + 5000)).toEqual(samples.slice(1));
  });
});
