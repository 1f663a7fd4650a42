import { expect, onTestFinished } from 'vitest';
import { test } from '@/e2e/support/fixture';
import { connectToStore, damageTable, newDataDir } from '@/e2e/support/store';
import { openTestConsole } from '@/e2e/support/use-cases/test-console';
import { FULL_ACCESS } from '@/lib/model/access';
import { metricSeries } from '@/lib/model/ensemble/metric-history';
import { openStore } from '@/server/store/store';

const ADMIN = { name: 'root', grants: FULL_ACCESS };
const HOUR = 3_600_000;

/** Runs a dashboard until it has taken a sample of its own, and gives all that its charts then have. */
async function chartsOfOneRun(hosts, dataDir) {
  const startedAt = Date.now();
  const dashboard = await openTestConsole(hosts, {}, dataDir);
  const samplesAfter = async (after) => (await dashboard.call(ADMIN, 'ensemble.history', { after })).value;
  try {
    const hasSampled = async () => (await samplesAfter(startedAt)).some(({ servers }) => servers.length > 0);
    await expect.poll(hasSampled, { timeout: 30_000 }).toBe(true);
    return { startedAt, samples: await samplesAfter(0) };
  } finally {
    await dashboard.close();
  }
}

test('the charts survive a restart, with a gap for it, and start empty if the store is damaged', async ({
  hosts,
  shared,
}) => {
  const dataDir = newDataDir();
  await chartsOfOneRun(hosts, dataDir);
  const { samples } = await chartsOfOneRun(hosts, dataDir);
  const [nodes] = metricSeries(samples, 'nodes', [shared.hosts]).columns;
  expect(nodes.map((count) => (count === null ? ' ' : '-')).join('')).toMatch(/- +-/);

  await damageTable(dataDir, 'ensemble_samples');
  const afterDamage = await chartsOfOneRun(hosts, dataDir);
  expect(afterDamage.samples[0].at).toBeGreaterThanOrEqual(afterDamage.startedAt);
});

test('the store keeps an hour of samples for each cluster, and gives none from the future', async () => {
  const dataDir = newDataDir();
  const store = await openStore(dataDir);
  onTestFinished(() => store.close());
  const sample = (at) => ({ at, servers: [{ address: 'a:1', nodes: 5, lag: null }] });
  const threeHours = Array.from({ length: 3 * 3600 }, (_, second) => sample(second * 1000));
  await store.ensembleSamples.add('c', threeHours);
  await store.ensembleSamples.add('other', [sample(3 * HOUR)]);

  const { rows } = await connectToStore(dataDir).execute('SELECT count(*) AS count FROM ensemble_samples');
  expect(rows[0].count).toBe(1201);
  expect((await store.ensembleSamples.list('c', 3 * HOUR)).at(-1)).toEqual(threeHours.at(-1));
  expect(await store.ensembleSamples.list('c', HOUR)).toEqual([]);
  expect(await store.ensembleSamples.list('c', 4 * HOUR)).toEqual([]);
});
