import { expect } from 'vitest';
import { test } from '@/e2e/support/fixture';
import { DEFAULT_CONFIG_ROOT, locateFile } from '@/lib/model/config/locations';
import { createConfig } from '../config';
import { readFileState } from '../file-state';
import { entryPath } from './log';
import { historyReader } from './read';

test('a release that is pruned during a read is gone, and one that is damaged is unreadable', async ({ zk }) => {
  const location = locateFile({ path: DEFAULT_CONFIG_ROOT, layout: 'per-key' }, 'app');
  for (const a of ['1', '2', '3']) await createConfig(zk).put('app', { a });
  const state = await readFileState(zk, location);
  await zk.delete(entryPath(location, 1));
  await zk.setData(entryPath(location, 2), Buffer.from('damaged'));
  expect(await historyReader(zk)(state)).toMatchObject({ releases: [{ number: 3 }], unreadable: [2] });
});
