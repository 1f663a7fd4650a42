import { cpSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { openForTest, temporaryFolder } from '@/e2e/history/written-files';
import { dataFilesIn, startServerWithFiles } from '@/e2e/support/history';
import { digestUser } from '@/e2e/support/nodes';
import { describeChange, matchingChanges } from '@/lib/admin/history/changes';
import { ignore } from '@/lib/model/errors';
import { parentOf, pathPrefixes } from '@/lib/model/paths';
import { OPEN_ACL } from '@/lib/model/znode';
import { openConnection } from '@/lib/sdk/write-policy';
import { visibleRowTest } from './changes/visible-rows';
import { describeSession } from './sessions/session-tasks';
import { VisibleHistory } from './visible-history';
import { PastTrees } from './worker/indexed-history';

const owner = digestUser('owner');
const CLOSED = owner.acl;
const READABLE = [{ scheme: 'world', id: 'anyone', permissions: ['read'] }, ...CLOSED];
const WRITE_ONLY = [{ scheme: 'world', id: 'anyone', permissions: ['write', 'create', 'delete', 'admin'] }, ...CLOSED];
const BY_ADDRESS = [{ scheme: 'ip', id: '127.0.0.1', permissions: ['read'] }, ...CLOSED];

const rightsOf = (...grants) => ({ grants: grants.map(([role, path]) => ({ role, path })), readOnly: false });
const [viewer, editor, admin] = ['viewer', 'editor', 'admin'].map((role) => rightsOf([role, '/']));

let server, zk;

beforeAll(async () => {
  server = await startServerWithFiles({ settings: { snapCount: 60, preAllocSize: 16 } });
  zk = openConnection(server.hosts, { auth: owner.auth, connectTimeout: 60_000, sessionTimeout: 120_000 });
});
afterAll(async () => {
  await zk?.close();
  await server?.dispose();
});

function index(files = server.files, { chroot = '', maxTransactions = 1e9 } = {}) {
  const history = openForTest(files, { chroot, maxTransactions });
  const trees = new PastTrees(history, { folders: [files], chroot, maxTransactions });
  onTestFinished(() => trees.close());
  return Object.assign(history, { trees });
}

const create = async (path, text, acl = OPEN_ACL) => (await zk.create(path, Buffer.from(text), { acl })).stat.czxid;
const set = async (path, text) => (await zk.setData(path, Buffer.from(text))).mzxid;

function read(rights, path, zxid, history = index()) {
  const node = new VisibleHistory(history, rights).nodeAt(history.trees.at({ zxid }, rights), path);
  return node.error ?? node.data.toString();
}

/** It also checks that the quicker form of the rule, for long lists, gives the same. */
function changesBelow(rights, path, history) {
  const filter = { path, recursive: true };
  const changes = [...new VisibleHistory(history, rights).changes(filter)];
  const fromRows = history.segments.flatMap((segment) =>
    [...matchingChanges(segment, history.chroot, filter)]
      .filter(visibleRowTest(history, segment, rights, path))
      .map((row) => describeChange(segment, history.chroot, row)),
  );
  expect(fromRows).toEqual(changes);
  return changes;
}

function list(rights, path, history = index()) {
  return changesBelow(rights, path, history).map((change) => `${change.type} ${change.path}`);
}

test.each([
  ['digest', CLOSED],
  ['address', BY_ADDRESS],
  ['write-only', WRITE_ONLY],
])('a node with a closed ACL (%s) is shown only to an admin of its path', async (name, acl) => {
  const path = `/${name}`;
  const zxid = await create(path, 'secret', acl);
  const history = index();
  const [change] = history.changes({ path });
  for (const rights of [viewer, editor, rightsOf(['viewer', '/'], ['admin', `${path}/below`], ['admin', `${path}2`])]) {
    expect(read(rights, path, zxid, history)).toBe('NO_AUTH');
    expect(list(rights, path, history)).toEqual([]);
    expect(new VisibleHistory(history, rights).detailsOf(change, path)).toBeUndefined();
  }
  for (const rights of [admin, rightsOf(['admin', path])]) {
    expect(read(rights, path, zxid, history)).toBe('secret');
    expect(new VisibleHistory(history, rights).detailsOf(change).after.data.toString()).toBe('secret');
  }
});

test('tightening an ACL hides the node’s whole past, also once it has been deleted and made anew', async () => {
  const first = await create('/tightened', 'secret', READABLE);
  const history = index();
  expect(read(viewer, '/tightened', first, history)).toBe('secret');
  expect(list(viewer, '/tightened', history)).toEqual(['create /tightened']);

  await zk.setAcl('/tightened', CLOSED);
  history.refresh();
  expect(read(viewer, '/tightened', first, history)).toBe('NO_AUTH');
  expect(list(viewer, '/tightened', history)).toEqual([]);

  await zk.delete('/tightened');
  const second = await create('/tightened', 'public');
  history.refresh();
  expect([first, second].map((zxid) => read(viewer, '/tightened', zxid, history))).toEqual(['NO_AUTH', 'public']);
  expect(list(viewer, '/tightened', history)).toEqual(['create /tightened']);
});

test('loosening an ACL shows what came afterwards, and nothing that was overwritten before', async () => {
  const first = await create('/loosened', 'secret', CLOSED);
  await set('/loosened', 'cleaned');
  await zk.setAcl('/loosened', OPEN_ACL);
  const last = await set('/loosened', 'public');
  expect([first, last].map((zxid) => read(viewer, '/loosened', zxid))).toEqual(['NO_AUTH', 'public']);
  expect(list(viewer, '/loosened')).toEqual(['setData /loosened']);
});

test('the names below a closed node are listed only to someone who already knows them', async () => {
  await create('/vault', '', CLOSED);
  const zxid = await create('/vault/customer', 'open');
  await create('/vault/customer/order', 'open');
  await create('/vault/gone', 'open');
  await zk.delete('/vault/gone');
  const history = index();
  const both = ['create /vault/customer', 'create /vault/customer/order'];

  expect(list(viewer, '/', history).filter((line) => line.includes('/vault'))).toEqual([]);
  expect(new VisibleHistory(history, viewer).deletedChildrenOf('/vault', undefined, 9)).toEqual([]);
  expect(new VisibleHistory(history, admin).deletedChildrenOf('/vault', undefined, 9)).toHaveLength(1);
  // ZooKeeper, too, asks only for the ACL of the node that is read.
  expect(read(viewer, '/vault/customer', zxid, history)).toBe('open');
  expect(list(viewer, '/vault/customer', history)).toEqual(both);
  expect(list(rightsOf(['viewer', '/vault'], ['admin', '/vault/customer']), '/', history)).toEqual(both);
  expect(list(rightsOf(['viewer', '/vault/gone/below'], ['viewer', '/elsewhere']), '/vault', history)).toEqual([]);
  expect(list(rightsOf(['viewer', '/vault/customer']), '/', history)).toEqual(both);
  // A path that is not above the change opens nothing.
  const [change] = history.changes({ path: '/vault/customer' });
  expect(new VisibleHistory(history, viewer).detailsOf(change, '/vault/customer/order')).toBeUndefined();
});

test('a role on part of the tree shows only that part, and only the sessions that wrote there', async () => {
  const [ours, theirs] = [zk.openSession(owner.auth), zk.openSession()];
  await ours.create('/team/member', null, { mode: 'ephemeral', parents: 'persistent' });
  await ours.create('/team/hidden', null, { mode: 'ephemeral', acl: CLOSED });
  await ours.create('/team2', null, { mode: 'ephemeral' });
  await theirs.create('/team3', null);
  const team = rightsOf(['viewer', '/team']);
  expect(describeSession(index(), ours.id, team).life).toMatchObject({ isOpen: true, owned: ['/team/member'] });
  await Promise.all([ours.close(), theirs.close()]);

  const history = index();
  const paths = [...new VisibleHistory(history, team).changes()].map(({ path }) => path);
  expect(new Set(paths)).toEqual(new Set(['/team', '/team/member']));
  expect(describeSession(history, ours.id, team).life).toMatchObject({ owned: ['/team/member'], omitted: 0 });
  expect(describeSession(history, ours.id, admin).life.owned).toHaveLength(3);
  expect(describeSession(history, theirs.id, team)).toEqual({ life: undefined, path: undefined });
});

test('under a chroot, the rule follows the server’s paths', async () => {
  await create('/jail', '');
  await create('/jail/open', 'open');
  await create('/open', 'outside', CLOSED);
  const zxid = await create('/jail/closed', 'secret', CLOSED);
  const history = index(server.files, { chroot: '/jail' });
  expect(['/open', '/closed'].map((path) => read(viewer, path, zxid, history))).toEqual(['open', 'NO_AUTH']);
  expect(list(viewer, '/', history)).toEqual(['create /', 'create /open']);
});

describe('through random writes and changes of ACL', () => {
  const PATHS = ['/r/a', '/r/b', '/r/a/x', '/r/a/y', '/r/b/x', '/r/a/x/z'];
  const step = fc.record({
    type: fc.constantFrom('create', 'create', 'setData', 'setData', 'setAcl', 'delete'),
    path: fc.constantFrom(...PATHS),
    isOpen: fc.nat(5).map((number) => number > 0),
  });
  /** After each write, as its client knew it: the zxid, and the paths that were closed. */
  const states = [];

  beforeAll(async () => {
    await create('/r', '');
    const closed = new Set();
    for (const [round, steps] of fc.sample(fc.array(step, { minLength: 60, maxLength: 60 }), 12).entries()) {
      for (const { type, path: template, isOpen } of steps) {
        // New names now and then, so that many nodes stay as they are until the end.
        const path = template.replace(/^\/r\/(\w)/, `/r/$1${round >> 1}`);
        const acl = isOpen ? OPEN_ACL : CLOSED;
        const writing = type === 'setAcl' ? zk.setAcl(path, acl) : zk.multi([{ type, path, data: null, acl }]);
        if (!(await writing.catch(ignore('NO_NODE', 'NODE_EXISTS', 'NOT_EMPTY')))) continue;
        if (type === 'delete' || (type !== 'setData' && isOpen)) closed.delete(path);
        else if (type !== 'setData') closed.add(path);
        const next = await set('/r', '');
        states.push({ zxid: BigInt(next) - 1n, type, path, closed: new Set(closed) });
      }
    }
  });

  const isOpenFrom = (at, path) => states.slice(Math.max(at, 0)).every(({ closed }) => !closed.has(path));
  const mayList = (at) => pathPrefixes(states[at].path).every((path) => isOpenFrom(at - 1, path));
  const hex = (zxid) => `0x${zxid.toString(16)}`;

  function listed(history) {
    return changesBelow(viewer, '/r', history)
      .filter(({ path }) => path !== '/r')
      .map(({ zxid }) => zxid);
  }

  /** For each write whose tree is known: whether its node and its parent are shown, and whether they may be. */
  function reads(history) {
    const visible = new VisibleHistory(history, viewer);
    const isCovered = (zxid) =>
      history.coverage().trees.some(({ from, to }) => BigInt(from.zxid) <= zxid && zxid <= BigInt(to.zxid));
    return states.flatMap(({ zxid, type, path }, at) =>
      (isCovered(zxid) && type !== 'delete' ? [path, parentOf(path)] : []).map((one) => ({
        isShown: 'stat' in visible.nodeAt(history.trees.at({ zxid: hex(zxid) }), one),
        mayBeShown: isOpenFrom(at, one),
      })),
    );
  }

  const allowed = () => states.flatMap(({ zxid }, at) => (mayList(at) ? hex(zxid) : []));

  function copyFiles() {
    const files = temporaryFolder();
    cpSync(server.files, files, { recursive: true, preserveTimestamps: true });
    return files;
  }

  test('a viewer is shown exactly what has been open ever since', () => {
    const history = index();
    expect(allowed().length).toBeGreaterThan(10);
    expect(allowed().length).toBeLessThan(states.length - 10);
    expect(listed(history)).toEqual(allowed());
    expect(reads(history).filter(({ isShown, mayBeShown }) => isShown !== mayBeShown)).toEqual([]);
  });

  test('after a purge, never more, and less only where there is no tree', () => {
    const [files, mayBeListed] = [copyFiles(), new Set(allowed())];
    for (const snapshot of dataFilesIn(files, 'snapshot')) {
      rmSync(snapshot);
      const history = index(files);
      expect(listed(history).filter((zxid) => !mayBeListed.has(zxid))).toEqual([]);
      const hasTree = (zxid) => BigInt(zxid) > BigInt(history.coverage().trees[0]?.from.zxid ?? zxid);
      expect(listed(history).filter(hasTree)).toEqual([...mayBeListed].filter(hasTree));
      expect(reads(history).filter(({ isShown, mayBeShown }) => isShown && !mayBeShown)).toEqual([]);
    }
  });

  test('an instant before the index is read for an admin, and shows nothing outside their subtree', () => {
    const history = index(server.files, { maxTransactions: 50 });
    const zxid = hex(states[0].zxid);
    expect(() => history.trees.at({ zxid }, editor)).toThrow(/do not give the tree/);
    expect(read(admin, '/r', zxid, history)).toBe('');
    expect(read(rightsOf(['viewer', '/'], ['admin', '/other']), '/r', zxid, history)).toBe('NO_AUTH');
    expect(() => history.trees.at({ zxid }, editor)).toThrow(/do not give the tree/);
    expect(history.trees.at({ zxid }).position.zxid).toBe(zxid);
  });
});
