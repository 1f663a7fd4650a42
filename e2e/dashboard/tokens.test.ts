import { expect, onTestFinished } from 'vitest';
import { FULL_ACCESS } from '@/lib/model/access';
import { runZoodeck } from '../support/command';
import { test } from '../support/fixture';
import { openTestConsole } from '../support/use-cases/test-console';

const userNamed = (name, role, path) => ({
  name,
  grants: [{ role, path }],
  asMaker: { name, account: name, identity: null, confirmedAt: null },
});
const root = { name: 'root', grants: FULL_ACCESS };
const [ann, bob] = [userNamed('ann', 'editor', '/shop'), userNamed('bob', 'editor', '/shop')];
const [shopAdmin, mailAdmin] = [userNamed('sam', 'admin', '/shop'), userNamed('max', 'admin', '/mail')];

async function openConsole(hosts) {
  const main = await openTestConsole(hosts);
  onTestFinished(() => main.close());
  return {
    ...main,
    errorOf: async (...call) => (await main.call(...call)).error?.code,
    namesFor: async (user) => (await main.call(user, 'tokens.list', {})).value.map(({ name }) => name),
    async auditFor(user) {
      const { entries } = (await main.call(user, 'audit.page', { filter: { action: 'tokens.' } })).value;
      return entries
        .map(({ user, action, subject, paths, outcome }) => `${user} ${action} ${subject} ${paths} ${outcome}`)
        .reverse();
    },
  };
}

test('users make tokens within their rights, and only they and the path’s admins see and revoke them', async ({
  hosts,
}) => {
  const { call, errorOf, namesFor, auditFor, logLines } = await openConsole(hosts);
  const wanted = { name: 'ci', role: 'editor', path: '/shop/eu' };
  const { token } = (await call(ann, 'tokens.create', wanted)).value;
  expect(token).toMatch(/^zdk_[0-9a-f]{48}$/);
  expect(await errorOf(ann, 'tokens.create', { ...wanted, name: 'more', role: 'admin' })).toBe('NOT_AN_ADMIN');
  expect(await errorOf(ann, 'tokens.create', { ...wanted, name: 'wider', path: '/' })).toBe('NOT_A_VIEWER');
  expect(await errorOf(ann, 'tokens.create', { ...wanted, name: 'longer', days: 366 })).toBe('BAD_INPUT');

  expect(await Promise.all([ann, shopAdmin, bob, mailAdmin].map(namesFor))).toEqual([['ci'], ['ci'], [], []]);
  for (const user of [bob, mailAdmin]) expect(await errorOf(user, 'tokens.revoke', wanted)).toBe('NO_TOKEN');
  expect(await errorOf({ ...ann, grants: mailAdmin.grants }, 'tokens.revoke', wanted)).toBeUndefined();
  expect(await namesFor(root)).toEqual([]);

  expect((await auditFor(shopAdmin)).filter((entry) => entry.endsWith(' ok'))).toEqual([
    'ann tokens.create ci (editor) /shop/eu ok',
    'ann tokens.revoke ci (editor) /shop/eu ok',
  ]);
  expect(logLines.join('')).not.toContain(token);
});

test('the commands make, list and revoke a token while the dashboard runs, and it cannot make another', async ({
  hosts,
  zk,
}) => {
  const { call, errorOf, auditFor, tokens, dataDir } = await openConsole(hosts);
  const run = (...args) => runZoodeck(['token', ...args, '--data-dir', dataDir]);
  const made = await run('create', 'ci', '--role', 'admin', '--cluster', 'main', '--path', '/shop', '--expires', '90d');
  expect(made).toMatchObject({ status: 0, out: expect.stringMatching(/^zdk_\w+\n$/) });
  const token = made.out.trim();
  const user = await tokens.identify(token);
  expect(user.grants).toEqual([{ role: 'admin', cluster: 'main', path: '/shop' }]);
  expect(await errorOf(user, 'tokens.create', { name: 'next', role: 'viewer', path: '/shop' })).toBe(
    'TOKEN_MAKES_TOKEN',
  );

  await zk.create('/shop', Buffer.from(token));
  const { value: node } = await call(user, 'tree.node', { path: '/shop' });
  const shown = JSON.stringify(node, (_, part) => (part?.type === 'Buffer' ? Buffer.from(part).toString() : part));
  expect(shown).toContain('zdk___zoodeck_masked_');
  expect(shown).not.toContain(token);

  const [listed, tooLong] = await Promise.all([
    run('list', '--json'),
    run('create', 'x', '--role', 'viewer', '--expires', '366d'),
  ]);
  const [{ createdAt, expiresAt, ...rest }] = JSON.parse(listed.out);
  expect(rest).toMatchObject({ name: 'ci', role: 'admin', cluster: 'main', path: '/shop', state: 'active' });
  expect([expiresAt - createdAt, tooLong.status]).toEqual([90 * 86_400_000, 2]);

  expect(await run('revoke', 'ci')).toMatchObject({ status: 0, out: '' });
  expect(await tokens.identify(token)).toBeUndefined();
  expect(await auditFor(root)).toEqual([
    expect.stringMatching(/^command:\S+ tokens.create ci \(admin\) @ main \/shop ok$/),
    expect.stringMatching(/^api:ci \(command:\S+\) tokens.create next \(viewer\) \/shop denied$/),
    expect.stringMatching(/^command:\S+ tokens.revoke ci \(admin\) @ main \/shop ok$/),
  ]);
});
