import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { startServerWithFiles } from '@/e2e/support/history';
import { createNodes, digestUser, writeNodes } from '@/e2e/support/nodes';
import { openTestConsole } from '@/e2e/support/use-cases/test-console';
import { createChroot } from '@/e2e/support/zookeeper';
import { openHistory } from '@/lib/admin/history/open-history';
import { FULL_ACCESS } from '@/lib/model/access';
import { instantBefore, NODE_CHANGE_TYPES } from '@/lib/model/history';
import { HISTORY_VIEW_LIMITS } from '@/lib/model/history-views';
import { hasMask } from '@/lib/model/secrets/mask-marker';
import { OPEN_ACL } from '@/lib/model/znode';
import { openConnection } from '@/lib/sdk/write-policy';
import { countChanges } from './count-changes';

const admin = { name: 'ann', grants: FULL_ACCESS };
const withRole = (role, path) => ({ name: 'ann', grants: [{ role, path }] });
const owner = digestUser('owner');

let server, hosts, main, zk, root;
let testCount = 0;

async function connect() {
  const connection = openConnection(hosts, { sessionTimeout: 60_000, connectTimeout: 30_000, auth: owner.auth });
  await connection.connected();
  return connection;
}

async function answer(name, input, user = admin) {
  const outcome = await main.call(user, name, input);
  expect(outcome.error, name).toBeUndefined();
  return outcome.value;
}

const below = (filter = {}) => ({ path: root, recursive: true, ...filter });
const changes = async (filter, user) => (await answer('history.changes', below(filter), user)).entries;
const listed = async (filter, user) =>
  (await changes(filter, user)).map(({ type, path }) => `${type} ${path.slice(root.length)}`.trim());
const open = ({ zxid, index }, user) => answer('history.change', { zxid, index }, user);
const lastChangeOf = async (name) => (await changes({ path: `${root}/${name}`, recursive: false }))[0];
const now = async () => ({ zxid: (await changes())[0].zxid });
const textOf = ({ data }) => data && Buffer.from(data).toString();

async function deleteInTurn(names, client = zk) {
  for (const name of names) await client.delete(`${root}/${name}`);
}

beforeAll(async () => {
  server = await startServerWithFiles();
  hosts = server.hosts + (await createChroot(server.hosts));
  main = await openTestConsole(hosts, { files: [server.files] });
}, 120_000);

beforeEach(async () => {
  zk = await connect();
  root = (await zk.create(`/test${testCount++}`, null)).path;
});

afterEach(() => zk.close());

afterAll(async () => {
  await main.close();
  await server.dispose();
});

describe('the list of changes', () => {
  test('is filtered by path, session, kind and period', async () => {
    const other = await connect();
    await writeNodes(zk, root, { a: '1', 'a/b': '1' });
    const middle = await now();
    await other.setData(`${root}/a`, Buffer.from('2'));
    const { id: session } = other.session;
    await other.close();
    await zk.delete(`${root}/a/b`);

    expect(await listed()).toEqual(['delete /a/b', 'setData /a', 'create /a/b', 'create /a', 'create']);
    expect(await listed({ path: `${root}/a`, recursive: false })).toEqual(['setData /a', 'create /a']);
    expect(await listed({ session })).toEqual(['setData /a']);
    expect(await listed({ types: ['delete'] })).toEqual(['delete /a/b']);
    expect(await listed({ from: middle })).toEqual(['delete /a/b', 'setData /a']);
    expect(await listed({ to: middle })).toEqual(['create /a/b', 'create /a', 'create']);
    const [{ time }] = await changes();
    expect(await listed({ from: { time } })).toEqual([]);
    expect(await listed({ from: { time: time - 1 }, to: { time } })).toContain('delete /a/b');
    const ofSession = await changes({ path: undefined, session });
    expect(ofSession.map(({ type }) => type)).toEqual(['closeSession', 'setData', 'createSession']);
  });

  test('goes on, page by page, within one large transaction', async () => {
    const paths = Array.from({ length: 250 }, (_, index) => `${root}/${index}`);
    await createNodes(
      zk,
      paths.map((path) => [path, '']),
    );
    let page = await answer('history.changes', below());
    const all = [...page.entries];
    expect(all).toHaveLength(HISTORY_VIEW_LIMITS.page);
    while (page.hasOlder) {
      page = await answer('history.olderChanges', below({ after: all.at(-1) }));
      all.push(...page.entries);
    }
    expect(all.map(({ path }) => path)).toEqual([root, ...paths].reverse());
  });

  test('and its chart show each user the same changes, by role and by ACL', async () => {
    await writeNodes(zk, root, { 'mine/open': '1', 'mine/closed/child': '1', 'mine/reopened': '1', 'other/x': '1' });
    await zk.create(`${root}/mine/gone`, null, { acl: owner.acl });
    await zk.delete(`${root}/mine/gone`);
    for (const name of ['closed', 'reopened']) await zk.setAcl(`${root}/mine/${name}`, owner.acl);
    await zk.setAcl(`${root}/mine/reopened`, OPEN_ACL);
    await writeNodes(zk, root, { 'mine/reopened': '2', 'mine/closed/child': '2' });
    await zk.delete(`${root}/mine/open`);

    const viewer = withRole('viewer', `${root}/mine`);
    const mine = await listed({}, viewer);
    expect(mine).toEqual(['delete /mine/open', 'setData /mine/reopened', 'create /mine/open', 'create /mine']);
    expect(await listed({}, withRole('admin', `${root}/mine`))).toEqual(await listed({ path: `${root}/mine` }));

    for (const user of [viewer, withRole('viewer', '/'), withRole('admin', `${root}/other`), admin]) {
      const entries = await changes({}, user);
      const { series, start, step, bars } = await answer('history.counts', below(), user);
      const barOf = ({ time }) => Math.floor((time - start) / step);
      const countsOf = (type) =>
        Array.from({ length: bars }, (_, bar) => entries.filter((it) => it.type === type && barOf(it) === bar).length);
      const types = NODE_CHANGE_TYPES.filter((type) => entries.some((change) => change.type === type));
      expect(series).toEqual(types.map((type) => ({ type, counts: countsOf(type) })));
      // The list works the rule out for each node, and opening a change asks about that change.
      const opened = await Promise.all((await changes()).map((change) => open(change, user)));
      expect(opened.flatMap((it) => it?.change ?? [])).toEqual(entries);
    }
  });
});

test('a count goes on from where it stopped, and then counts only what is new', async () => {
  const paths = Array.from({ length: 5000 }, (_, index) => [`${root}/${index}`, '']);
  await createNodes(zk, paths);
  const history = openHistory([server.files], { chroot: zk.chroot });
  onTestFinished(() => history.close());
  const count = (earlier) => countChanges(history, below(), { grants: FULL_ACCESS }, earlier, 0);
  const totals = ({ counts }) => counts.series.map(({ type, counts }) => [type, counts.reduce((a, b) => a + b)]);

  const first = count(undefined);
  expect([first.isDone, totals(first)]).toEqual([false, [['create', 2048]]]);
  let progress = count(count(first));
  expect([progress.isDone, totals(progress)]).toEqual([true, [['create', 5001]]]);
  await deleteInTurn(['0']);
  history.refresh();
  do progress = count(progress);
  while (!progress.isDone);
  expect(totals(progress)).toEqual([
    ['create', 5001],
    ['delete', 1],
  ]);
});

describe('a change', () => {
  test('has the node before and after it, and tells null from empty', async () => {
    await writeNodes(zk, root, { a: null });
    await zk.setData(`${root}/a`, Buffer.alloc(0));
    await zk.setAcl(`${root}/a`, owner.acl);
    await zk.delete(`${root}/a`);
    const opened = await Promise.all((await changes({ path: `${root}/a` })).reverse().map((change) => open(change)));
    const summary = (side) => (side.state === 'found' ? [textOf(side), side.acl[0].scheme] : side.state);
    expect(opened.map(({ versions }) => [summary(versions.before), summary(versions.after)])).toEqual([
      ['missing', [null, 'world']],
      [
        [null, 'world'],
        ['', 'world'],
      ],
      [
        ['', 'world'],
        ['', 'digest'],
      ],
      [['', 'digest'], 'missing'],
    ]);
    expect(await open({ zxid: '0x7fffffff', index: 0 })).toBeNull();
  });

  test('is masked, and is revealed only for the node that was asked about', async () => {
    await writeNodes(zk, root, { 'mine/db': 'password=one', 'other/db': 'password=three' });
    await writeNodes(zk, root, { 'mine/db': 'password=two' });
    const user = {
      name: 'ann',
      grants: [
        { role: 'viewer', path: '/' },
        { role: 'editor', path: `${root}/mine` },
      ],
    };
    const [change, foreign] = [await lastChangeOf('mine/db'), await lastChangeOf('other/db')];

    const { versions } = await open(change, user);
    expect(Object.values(versions).map((side) => hasMask(textOf(side)) && side.masked)).toEqual([true, true]);
    expect(Object.values(await answer('history.revealChange', change, user)).map(textOf)).toEqual([
      'password=one',
      'password=two',
    ]);
    expect(await answer('history.revealChange', { ...foreign, path: change.path }, user)).toEqual({
      before: { state: 'unknown' },
      after: { state: 'unknown' },
    });
  });
});

describe('a burst of deletes', () => {
  const burstOf = async (name, user) => (await open(await lastChangeOf(name), user)).burst;

  test('is found from any of its nodes, and begins with its first delete', async () => {
    const other = await connect();
    await writeNodes(zk, root, { 'app/a/x': '', 'app/b/y': '', 'app/earlier': '', 'app/foreign': '', elsewhere: '' });
    await deleteInTurn(['app/earlier']);
    await writeNodes(zk, root, { 'app/a/x': 'still in use' });
    await deleteInTurn(['app/foreign'], other);
    await other.close();
    await deleteInTurn(['app/a/x']);
    await writeNodes(zk, root, { elsewhere: 'written meanwhile' });
    await deleteInTurn(['app/b/y', 'app/a', 'app/b', 'app']);

    const { zxid, time } = await lastChangeOf('app/a/x');
    for (const name of ['app/a/x', 'app/b', 'app']) {
      expect(await burstOf(name)).toEqual({
        root: `${root}/app`,
        isRootDeleted: true,
        count: 5,
        first: { zxid, time },
      });
    }
    expect(await burstOf('app/earlier')).toBeUndefined();
    expect(await burstOf('app/foreign')).toBeUndefined();
    expect(await burstOf('app/b/y', withRole('viewer', `${root}/app/b`))).toMatchObject({
      root: `${root}/app/b`,
      count: 2,
    });
  });

  test('may leave its root, and the end of a session is none', async () => {
    const other = await connect();
    await writeNodes(zk, root, { 'jobs/1': '', 'jobs/2': '', 'jobs/3': '', members: '' });
    for (const name of ['a', 'b']) await other.create(`${root}/members/${name}`, null, { mode: 'ephemeral' });
    await other.close();
    await deleteInTurn(['jobs/1', 'jobs/2']);
    expect(await burstOf('jobs/2')).toMatchObject({ root: `${root}/jobs`, isRootDeleted: false, count: 2 });
    expect(await burstOf('members/a')).toBeUndefined();
  });
});

describe('deleted children', () => {
  const deletedIn = async (path, at) => {
    const { rows } = await answer('history.deletedChildren', { path, at });
    return rows.map((row) => [row.path.slice(root.length), row.hadChildren]);
  };

  test('are those that are still gone, also below a deleted node and at a past instant', async () => {
    await writeNodes(zk, root, { back: '', 'dir/leaf': '', file: '', stays: '' });
    await deleteInTurn(['back', 'file']);
    const { zxid } = await now();
    await deleteInTurn(['dir/leaf', 'dir']);
    await writeNodes(zk, root, { back: '' });
    expect(await deletedIn(root)).toEqual([
      ['/dir', true],
      ['/file', false],
    ]);
    expect(await deletedIn(`${root}/dir`)).toEqual([['/dir/leaf', false]]);
    expect(await deletedIn(root, zxid)).toEqual([
      ['/file', false],
      ['/back', false],
    ]);
  });

  test('are only the newest, where there are many', async () => {
    const paths = Array.from({ length: HISTORY_VIEW_LIMITS.deletedChildren + 1 }, (_, index) => `${root}/${index}`);
    await createNodes(
      zk,
      paths.map((path) => [path, '']),
    );
    await zk.multi(paths.map((path) => ({ type: 'delete', path })));
    const { rows, hasMore } = await answer('history.deletedChildren', { path: root });
    expect([rows.map(({ path }) => path), hasMore]).toEqual([paths.slice(1).reverse(), true]);
  });
});

describe('a comparison of two instants', () => {
  test('has the net differences, and counts what an ACL hides', async () => {
    await writeNodes(zk, root, { changed: '1', 'removed/child': '', reverted: '1', locked: '1', same: '1' });
    const from = await now();
    await writeNodes(zk, root, { changed: '2', added: '', reverted: '2', brief: '', locked: '2' });
    await writeNodes(zk, root, { reverted: '1' });
    await zk.setAcl(`${root}/locked`, owner.acl);
    await deleteInTurn(['removed/child', 'removed', 'brief']);
    const to = await now();
    await writeNodes(zk, root, { same: 'too late' });

    const compare = async (instants, user) => {
      const { differences, ...rest } = await answer('history.compare', { path: root, ...instants }, user);
      return { ...rest, differences: differences.map(({ path, kinds }) => `${path.slice(root.length)} ${kinds}`) };
    };
    expect(await compare({ from, to })).toMatchObject({
      from,
      to,
      differences: [
        '/added added',
        '/changed changed',
        '/locked changed,acl',
        '/removed removed',
        '/removed/child removed',
      ],
      counts: { added: 1, changed: 2, acl: 1, removed: 2 },
      total: 5,
      hidden: 0,
    });
    expect((await compare({ from: to, to: from })).counts).toEqual({ added: 2, changed: 2, acl: 1, removed: 1 });
    expect((await compare({ from: to })).differences).toEqual(['/same changed']);

    const viewer = withRole('viewer', '/');
    expect(await compare({ from, to }, viewer)).toMatchObject({ total: 4, hidden: 1 });
    const node = (name) =>
      answer('history.compareNode', { path: `${root}/${name}`, from: from.zxid, to: to.zxid }, viewer);
    expect(Object.values(await node('changed')).map(textOf)).toEqual(['1', '2']);
    expect(await node('locked')).toEqual({ before: { state: 'denied' }, after: { state: 'denied' } });
  });

  test('refuses an instant that the files do not cover', async () => {
    const { error } = await main.call(admin, 'history.compare', {
      path: root,
      from: { time: 0 },
      to: instantBefore((await now()).zxid),
    });
    expect(error.code).toBe('HISTORY_NOT_COVERED');
  });
});
