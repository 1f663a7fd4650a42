import { expect } from 'vitest';
import { test } from '@/e2e/support/fixture';
import { createNodes, digestUser, writeNodes } from '@/e2e/support/nodes';
import { memoryTree } from '@/e2e/support/trees';
import { diffTrees } from './diff-trees';

async function differences(a, b, root) {
  const found = [];
  for await (const batch of diffTrees(a, b, root))
    found.push(...batch.map(({ type, path, changes = [] }) => [type, path, ...changes].join(' ')));
  return found;
}

test('lists each difference once, in the order of the tree, and nothing below a hidden node', async ({ zk }) => {
  const before = memoryTree({
    '/a/n2/x': '',
    '/a/n2-b': '',
    '/a/n10': '1',
    '/a/acl': '',
    '/a/hidden/x': '',
    '/a/null': '',
    '/a/owned': '',
  });
  await writeNodes(zk, '/a', { n2: '', 'n2-b': '', 'n02/y': '', n10: '2', acl: '', hidden: '', null: null });
  await zk.create('/a/owned', Buffer.of(), { mode: 'ephemeral' });
  await zk.setAcl('/a/acl', [{ scheme: 'world', id: 'anyone', permissions: ['read'] }]);
  await zk.setAcl('/a/hidden', digestUser('owner').acl);

  expect(await differences(before, zk, '/')).toEqual([
    'changed /a/acl acl',
    'denied /a/hidden',
    'added /a/n02',
    'added /a/n02/y',
    'removed /a/n2/x',
    'changed /a/n10 data',
    'changed /a/null data',
    'changed /a/owned ephemeral',
  ]);
  await expect(differences(before, zk, '/none')).rejects.toMatchObject({ code: 'NO_NODE' });
});

test('pairs nodes across the chunks in which the trees are read', async ({ zk }) => {
  await createNodes(zk, [['/a', ''], ...Array.from({ length: 2500 }, (_, index) => [`/a/${index}`, ''])]);
  const found = await differences(zk, memoryTree({ '/a/5': '', '/a/2400': 'x', '/a/2500': '' }), '/a');
  expect(found).toHaveLength(2500);
  expect(found.filter((line) => !line.startsWith('removed'))).toEqual(['changed /a/2400 data', 'added /a/2500']);
});
