import { expect } from 'vitest';
import { test } from '@/e2e/support/fixture';
import { createEphemerals, digestUser, dumpSubtree, readChildren, writeNodes } from '@/e2e/support/nodes';
import { connectToStore, newDataDir } from '@/e2e/support/store';
import { openPinningConsole, until } from '@/e2e/support/use-cases/pinned-history';
import { PIN_HISTORY_LIMITS } from '@/lib/model/activity/pin-history';
import { nextSequence } from '@/lib/model/sequence-counter';
import { OPEN_ACL } from '@/lib/model/znode';

const bytes = (text) => Buffer.from(text);

async function openRestoring(hosts, dataDir = newDataDir()) {
  const pins = await openPinningConsole(hosts, dataDir);
  const preview = (path, at, options = {}, user = undefined) =>
    pins.call('bulk.preview', { kind: 'restore', path, at, ...options }, user);
  /** Gives the paths that were left out, by reason. */
  async function restore(path, at, options) {
    const { report } = await pins.call('bulk.job', await pins.call('bulk.start', await preview(path, at, options)));
    expect(report.ending).toBe('done');
    return Object.fromEntries(Object.entries(report.skipped).map(([reason, { sample }]) => [reason, sample]));
  }
  const stateOf = async (path, index, side = 'after') => (await pins.open(path, index)).states[side];
  return { ...pins, preview, restore, stateOf };
}

test('a subtree that was deleted leaf by leaf comes back whole, with its ACLs and counters', async ({ zk, hosts }) => {
  await writeNodes(zk, '/app', { 'jobs/null': null, 'jobs/empty': '', 'jobs/binary': Buffer.of(0, 255), other: '' });
  await zk.setAcl('/app/jobs/empty', [...OPEN_ACL, ...digestUser('owner').acl]);
  const { pin, waitFor, open, restore, changesOf, call } = await openRestoring(hosts);
  await pin('/app');
  await zk.create('/app/jobs/queue', bytes('made after the pin'));
  for (let count = 0; count < 3; count++) {
    const { path } = await zk.create('/app/jobs/queue/item-', null, { sequential: true, mode: 'ephemeral' });
    await zk.delete(path);
  }
  const before = await dumpSubtree(zk, '/app/jobs');
  await createEphemerals(zk, '/app/jobs', { worker: 'up' });
  await waitFor('/app/jobs/worker', 'create');

  for (const name of ['worker', 'queue', 'null', 'empty', 'binary']) {
    await zk.delete(`/app/jobs/${name}`);
    if (name === 'queue') await waitFor('/app/jobs/queue', 'create', 'delete');
  }
  await zk.delete('/app/jobs');
  await waitFor('/app/jobs', 'found', 'delete');

  const { burst } = await open('/app/jobs');
  expect(burst).toMatchObject({ root: '/app/jobs', isRootDeleted: true, count: 5 });
  expect((await open('/app/jobs/queue')).burst).toEqual(burst);
  expect((await call('history.deletedChildren', { path: '/app' })).rows).toMatchObject([
    { path: '/app/jobs', hadChildren: true },
  ]);
  await restore('/app/jobs', burst.state);
  expect(await dumpSubtree(zk, '/app/jobs')).toEqual(before);
  expect(nextSequence(await zk.exists('/app/jobs/queue'))).toBe(3);
  await until(async () => (await changesOf('/app/jobs/binary')).at(-1)).toMatchObject({ type: 'create', user: 'dana' });
  await until(async () => (await call('history.deletedChildren', { path: '/app' })).rows).toEqual([]);
});

test('children that were deleted in a row come back together, but not one that went before a create', async ({
  zk,
  hosts,
}) => {
  await writeNodes(zk, '/app', { retired: '', a: '1', b: '2' });
  const { pin, waitFor, restore, open } = await openRestoring(hosts);
  await pin('/app');
  await zk.delete('/app/retired');
  await waitFor('/app/retired', 'found', 'delete');
  await zk.create('/app/c', bytes('3'));
  await waitFor('/app/c', 'create');
  for (const name of ['a', 'b', 'c']) await zk.delete(`/app/${name}`);
  await waitFor('/app/c', 'create', 'delete');

  expect((await open('/app/retired')).burst).toBeUndefined();
  const { burst, pinBefore } = await open('/app/b', -1, { name: 'v', grants: [{ role: 'viewer', path: '/app/b' }] });
  expect([burst, pinBefore]).toEqual([undefined, undefined]);
  const whole = (await open('/app/b')).burst;
  expect(whole).toMatchObject({ root: '/app', isRootDeleted: false, count: 3 });
  await restore('/app', whole.state);
  expect(await readChildren(zk, '/app')).toEqual({ a: '1', b: '2', c: '3' });
});

test('a subtree that was emptied and made anew goes back to before its first delete', async ({ zk, hosts }) => {
  await writeNodes(zk, '/app', { a: '1', b: '2' });
  const { pin, waitFor, restore, open } = await openRestoring(hosts);
  await pin('/app');
  await zk.delete('/app/a');
  await waitFor('/app/a', 'found', 'delete');
  const paths = ['/app/b', '/app'];
  await zk.multi([
    ...paths.map((path) => ({ type: 'delete', path })),
    ...paths.toReversed().map((path) => ({ type: 'create', path, data: bytes('blank') })),
  ]);
  await waitFor('/app', 'found', 'delete', 'create');
  await restore('/app', (await open('/app', 1)).burst.state);
  expect(await readChildren(zk, '/app')).toEqual({ a: '1', b: '2' });
});

test('an earlier version comes back, and newer nodes go only if that is asked for', async ({ zk, hosts }) => {
  await writeNodes(zk, '/app', { a: '1' });
  const { pin, waitFor, restore, open } = await openRestoring(hosts);
  await pin('/app');
  await writeNodes(zk, '/app', { a: '2', b: 'new' });
  await waitFor('/app/b', 'create');
  await waitFor('/app/a', 'found', 'setData');
  const first = (await open('/app/a')).pinBefore.state;
  await restore('/app', first);
  expect(await readChildren(zk, '/app')).toEqual({ a: '1', b: 'new' });
  await restore('/app', first, { prune: true });
  expect(await readChildren(zk, '/app')).toEqual({ a: '1' });
});

test('a value for which there was no room is said to be missing, and is neither emptied nor pruned', async ({
  zk,
  hosts,
}) => {
  const large = Buffer.alloc(1_000_000, 'x');
  const fitting = Math.floor(PIN_HISTORY_LIMITS.subtreeBytes / large.length);
  await writeNodes(zk, '/app/full', Object.fromEntries(Array.from({ length: fitting }, (_, index) => [index, large])));
  await writeNodes(zk, '/app/part', { 'big/below': '', small: 'old' });
  const { pin, waitFor, restore, stateOf, open, changesOf, call } = await openRestoring(hosts);
  await pin('/app');
  await zk.setData('/app/part/big', large);
  await waitFor('/app/part/big', 'found', 'setData');
  await zk.setData('/app/part', null);
  await waitFor('/app/part', 'found', 'setData');
  expect((await changesOf('/app/part/big'))[1]).toMatchObject({ omitted: 'noRoom', stat: { dataLength: 1_000_000 } });
  expect(await open('/app/part/big')).toMatchObject({
    versions: { after: { state: 'unknown' } },
    states: { before: expect.anything(), after: undefined },
  });
  await expect(pin('/')).rejects.toMatchObject({ code: 'PIN_TOO_LARGE', details: { variant: 'values' } });
  await call('activity.pin', { path: '/' });

  const state = await stateOf('/app/part');
  await writeNodes(zk, '/app/part', { big: 'now', small: 'now' });
  expect(await restore('/app/part', state, { prune: true })).toEqual({ notKept: ['/app/part/big'] });
  expect(await readChildren(zk, '/app/part')).toEqual({ big: 'now', small: 'old' });
  expect(await zk.exists('/app/part/big/below')).not.toBeNull();
});

test('a parent that lies above the pin is never made up', async ({ zk, hosts }) => {
  await writeNodes(zk, '/team', { app: 'kept' });
  const { pin, waitFor, restore, stateOf, preview } = await openRestoring(hosts);
  await pin('/team/app');
  await zk.multi(['/team/app', '/team'].map((path) => ({ type: 'delete', path })));
  await waitFor('/team/app', 'found', 'delete');
  const state = await stateOf('/team/app', -1, 'before');
  expect(await preview('/team/app', state)).toMatchObject({
    created: { count: 0 },
    skipped: { notKept: { sample: ['/team'] } },
  });
  await expect(preview('/team', state)).rejects.toMatchObject({ code: 'PIN_VERSION_GONE' });
  await zk.create('/team', null);
  await restore('/team/app', state);
  expect(await readChildren(zk, '/team')).toEqual({ app: 'kept' });
});

test('a state is refused if it was never seen, is no longer whole, or may mix instants', async ({ zk, hosts }) => {
  await writeNodes(zk, '/app', { 'busy/a': '', 'quiet/a': '' });
  const dataDir = newDataDir();
  const { pin, stateOf, preview, waitFor } = await openRestoring(hosts, dataDir);
  await pin('/app');
  await zk.setData('/app', null);
  await waitFor('/app', 'found', 'setData');
  const state = await stateOf('/app', 0);
  const outcomeOf = (path, at = state, options = {}, user = undefined) =>
    preview(path, at, options, user).then(
      () => 'ok',
      ({ code }) => code,
    );
  expect(await outcomeOf('/app', { ...state, reading: 99 })).toBe('PIN_VERSION_GONE');
  expect(await outcomeOf('/app', state, {}, { name: 'v', grants: [{ role: 'viewer', path: '/' }] })).toBe(
    'NOT_AN_EDITOR',
  );

  const store = connectToStore(dataDir);
  await store.execute("UPDATE pin_versions SET changing = '/app/busy' WHERE reading = 1");
  expect(await Promise.all(['/app', '/app/busy', '/app/busy/a', '/app/quiet'].map((path) => outcomeOf(path)))).toEqual([
    ...['PIN_STATE_MIXED', 'PIN_STATE_MIXED'],
    ...['ok', 'ok'],
  ]);
  expect(await outcomeOf('/app', state, { onlyNode: true })).toBe('ok');
  await store.execute('UPDATE pin_histories SET first_reading = 2');
  expect(await outcomeOf('/app/quiet')).toBe('PIN_VERSION_GONE');
  // Its version is older than that, but still held then.
  expect(await outcomeOf('/app/quiet', await stateOf('/app/quiet'))).toBe('ok');
});

test('under a stream of transactions, every state that can be restored is one that existed', async ({ zk, hosts }) => {
  const names = Array.from({ length: 40 }, (_, index) => `${index}`);
  await writeNodes(zk, '/app', Object.fromEntries(names.map((name) => [name, '0'])));
  await zk.setData('/app', bytes('0'));
  const { pin, changesOf, diffOf, stateOf, preview } = await openRestoring(hosts);
  await pin('/app');
  const paths = ['/app', ...names.map((name) => `/app/${name}`)];
  const writeAll = (text) => zk.multi(paths.map((path) => ({ type: 'setData', path, data: bytes(text) })));
  for (let round = 1; round <= 60; round++) await writeAll(`${round}`);
  await until(async () => (await diffOf('/app'))[1]).toBe('60');

  const outcomes = new Set();
  for (const index of (await changesOf('/app')).keys()) {
    // All nodes had the same data at every instant, so from the same data there is nothing to restore.
    await writeAll((await diffOf('/app', index))[1]);
    const planned = preview('/app', await stateOf('/app', index));
    outcomes.add(await planned.then(({ changed }) => changed.count).catch(({ code }) => code));
  }
  outcomes.delete('PIN_STATE_MIXED');
  expect([...outcomes]).toEqual([0]);
});
