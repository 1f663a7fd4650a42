import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ScriptedServer } from '@/e2e/support/scripted-server';
import { newDataDir } from '@/e2e/support/store';
import { openHistory } from '@/lib/admin/history/open-history';
import { FULL_ACCESS } from '@/lib/model/access';
import { PastTrees } from '../worker/indexed-history';
import { compareInstants } from './compare-task';
import { countChanges } from './count-changes';
import { pageOfChanges } from './list-tasks';

const rights = { grants: FULL_ACCESS, readOnly: false };

/** `/node` is written at each zxid from 1 to 9, an hour later for each log, and the log of 4 to 6 is missing. */
async function historyWithGap() {
  const server = new ScriptedServer(newDataDir());
  server.time -= 4 * 3_600_000;
  for (const data of ['first', 'lost', 'last']) {
    await server.snapshot();
    server.time += 3_600_000;
    server.write(3, { data: Buffer.from(data) });
  }
  rmSync(join(server.files, 'version-2/log.4'));
  const history = openHistory([server.files]);
  onTestFinished(() => history.close());
  return Object.assign(history, { trees: new PastTrees(history, { folders: [server.files], chroot: '' }) });
}

test('the list and the chart have the changes on both sides of a gap', async () => {
  const history = await historyWithGap();
  const { entries } = pageOfChanges(history, {}, rights);
  expect(entries.map(({ zxid }) => Number(zxid))).toEqual([9, 8, 7, 3, 2, 1]);
  const { counts } = countChanges(history, {}, rights, undefined);
  expect(counts.step).toBe(60_000);
  expect(counts.series.map((series) => series.counts.reduce((sum, count) => sum + count))).toEqual([1, 5]);
});

test('a comparison reaches across a gap, though not by default', async () => {
  const history = await historyWithGap();
  const across = compareInstants(history, '/', { from: { zxid: '0x3' }, to: { zxid: '0x9' } }, rights);
  expect(across.differences).toEqual([{ path: '/node', kinds: ['changed'] }]);
  expect(compareInstants(history, '/', {}, rights)).toMatchObject({ from: { zxid: '0x9' }, total: 0 });
});
