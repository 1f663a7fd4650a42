import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ACTIVITY_LIMITS, PIN_LIMITS } from '@/lib/model/activity/limits';
import { openStore } from './store';

const recorder = (owner) => ({ owner, host: 'here', pid: 1 });
const state = { beatAt: 1, unseenSince: null, stopped: false };
const entry = (uid, kind, path, at = Date.now()) => ({ uid: `${uid}`, kind, path, at, until: null, event: { uid } });

async function open() {
  const dataDir = await mkdtemp(join(tmpdir(), 'zoodeck-store-'));
  const store = await openStore(dataDir);
  onTestFinished(async () => {
    await store.close();
    return rm(dataDir, { recursive: true });
  });
  await store.recorder.claim('c', recorder('first'), undefined);
  return store;
}

test('pruning takes the old and the surplus of a busy path, and nothing else', async () => {
  const store = await open();
  const busy = Array.from({ length: ACTIVITY_LIMITS.perPath + 5 }, (_, index) => entry(index, 'lock', '/busy'));
  const others = [entry('old', 'slot', '/s', 1), entry('kept', 'slot', '/s'), entry('calm', 'lock', '/calm')];
  await store.recorder.write('c', 'first', state, [...others, ...busy], []);
  await store.activity.prune('c');

  const { entries } = await store.activity.list('c', { limit: 5000 });
  expect(entries).toHaveLength(ACTIVITY_LIMITS.perPath + 2);
  expect(entries.slice(-3).map(({ event }) => event.uid)).toEqual([5, 'calm', 'kept']);
});

test('a recorder that has been replaced writes nothing', async () => {
  const store = await open();
  const previous = await store.recorder.current('c');
  expect(await store.recorder.claim('c', recorder('second'), previous)).toBe(true);
  expect(await store.recorder.claim('c', recorder('third'), previous)).toBe(false);

  expect(await store.recorder.write('c', 'first', state, [entry(1, 'slot', '/s')], [['slots', '', true]])).toBe(false);
  expect((await store.activity.list('c', { limit: 1 })).entries).toEqual([]);
  expect(await store.recorder.facts('c', 'slots')).toBeUndefined();
});

test('pins are bounded, and pinning twice is no fault', async () => {
  const { pins } = await open();
  for (let index = 0; index < PIN_LIMITS.pins; index++) await pins.add('c', `/${index}`, 'dana', new Map());
  await pins.add('c', '/0', 'dana', new Map());
  await expect(pins.add('c', '/more', 'dana', new Map())).rejects.toMatchObject({ code: 'TOO_MANY_PINS' });
  expect(await pins.list('c')).toHaveLength(PIN_LIMITS.pins);
});
