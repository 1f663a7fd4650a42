/** What a Kafka of 50,000 partitions costs the dashboard and `zoodeck systems`, against the targets for a large registry. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from '@playwright/test';
import { urls } from '@/components/ui/urls';
import { zoodeck } from '@/e2e/support/command';
import { createKafka, partitionState, startBroker } from '@/e2e/support/kafka-nodes';
import { chunksOf } from '@/lib/model/arrays';
import type { Benchmark, Figure } from '../report';
import { inTurns, median, millisecondsOf } from '../sampling';
import { withServer } from '../server';
import { cpuMsForEach, usageOf, withProbedDashboard } from './probed-dashboard';
import { type Chroot, open, type Screen, untilShown, withBrowser, withChroot } from './setup';

const BROKERS = 12;
const CHANGES = 60;
const SETTLE_MS = 5000;
const KAFKA = { kind: 'kafka', path: '/kafka' };

interface Shape {
  topics: number;
  partitionsEach: number;
}

export const largeKafka: Benchmark = () =>
  withServer((server) =>
    withBrowser(async (browser) => {
      const figures: Figure[] = [];
      for (const shape of [
        { topics: 2500, partitionsEach: 20 },
        { topics: 250, partitionsEach: 20 },
      ]) {
        const size = `${(shape.topics * shape.partitionsEach).toLocaleString('en')} partitions`;
        const measured = await withChroot(server, (chroot) => measure(chroot, browser, shape));
        figures.push(...measured.map((figure) => ({ ...figure, work: `${size}: ${figure.work}` })));
      }
      return figures;
    }),
  );

const replicasOf = (topic: number, partition: number) => [0, 1, 2].map((step) => (topic + partition + step) % BROKERS);
const topicName = (topic: number) => `billing.invoice-events.${topic}`;
const statePath = (topic: number, id: number) => `/kafka/brokers/topics/${topicName(topic)}/partitions/${id}/state`;

async function measure({ hosts, zk }: Chroot, browser: Browser, { topics, partitionsEach }: Shape): Promise<Figure[]> {
  const assignments = Array.from({ length: topics }, (_, topic) =>
    Array.from({ length: partitionsEach }, (_, id) => replicasOf(topic, id)),
  );
  await createKafka(
    zk,
    '/kafka',
    Object.fromEntries(assignments.map((replicas, topic) => [topicName(topic), replicas])),
  );
  for (let id = 0; id < BROKERS; id++) await startBroker(zk, '/kafka', id, { isController: id === 0 });

  const total = (topics * partitionsEach).toLocaleString('en');
  const screens = {
    Systems: { url: urls.systems(), texts: [total] },
    partitions: { url: urls.systems(KAFKA, 'partitions'), texts: [`Rows 1 to 100 of ${total}`] },
    Overview: { url: urls.overview(), texts: ['Kafka at /kafka'] },
  } satisfies Record<string, Screen>;
  let leaderChanges = 0;
  async function moveLeader() {
    const topic = leaderChanges++ % topics;
    const replicas = replicasOf(topic, 0);
    await zk.setData(statePath(topic, 0), Buffer.from(partitionState(replicas[1] ?? 0, replicas)));
  }

  const cpu = await withProbedDashboard(hosts, { measuresBlocks: false }, async (dashboard) => {
    const first = await open(browser, dashboard, screens.Systems);
    await first.page.close();
    await sleep(SETTLE_MS);
    const closed = await cpuMsForEach(dashboard, CHANGES, moveLeader);
    const { page } = await open(browser, dashboard, screens.partitions);
    await sleep(SETTLE_MS);
    const withTable = await cpuMsForEach(dashboard, CHANGES, moveLeader).finally(() => page.close());
    return { firstMs: first.ms, closed, withTable };
  });

  const pages = await withProbedDashboard(hosts, { measuresBlocks: true }, async (dashboard) => {
    await usageOf(dashboard);
    await sleep(cpu.firstMs + SETTLE_MS);
    const start = await usageOf(dashboard);
    const costOf = (screen: Screen) => async () => {
      const { page, ...cost } = await open(browser, dashboard, screen);
      await page.close();
      return cost;
    };
    const costs = await inTurns(
      { rounds: 3 },
      { Overview: costOf(screens.Overview), Systems: costOf(screens.Systems), partitions: costOf(screens.partitions) },
    );

    await usageOf(dashboard);
    const { page } = await open(browser, dashboard, screens.partitions);
    const filterMs = await millisecondsOf(async () => {
      await page.getByRole('searchbox').fill('events.x');
      await untilShown(page, 'Nothing matches “events.x”');
    });
    await page.getByRole('searchbox').clear();
    // As the controller does when a broker stops: it rewrites the state of each partition that the broker held.
    const shrunk = assignments.flatMap((partitions, topic) =>
      partitions.flatMap((replicas, id) => {
        const isr = replicas.filter((broker) => broker !== 5);
        const data = Buffer.from(partitionState(isr[0] ?? -1, isr));
        return isr.length < replicas.length ? { type: 'setData' as const, path: statePath(topic, id), data } : [];
      }),
    );
    const lossMs = await millisecondsOf(async () => {
      await zk.delete('/kafka/brokers/ids/5');
      await untilShown(page, `${BROKERS - 1} of ${BROKERS} up`);
    });
    for (const ops of chunksOf(shrunk, 100)) await zk.multi(ops);
    await untilShown(page, shrunk.length.toLocaleString('en'));
    await page.close();
    return { start, costs, filterMs, lossMs, busy: await usageOf(dashboard) };
  });

  const commandMs = await millisecondsOf(async () => {
    const command = zoodeck(['systems', '--zk', hosts]);
    if ((await command.exited) !== 0 || !command.stdout.includes('Missing broker: 5')) throw new Error(command.stderr);
  });

  return [
    { work: 'from the start until Systems shows it', unit: 'ms', value: cpu.firstMs },
    { work: '`zoodeck systems`', unit: 'ms', value: commandMs },
    { work: 'CPU time for one change', unit: 'ms', value: cpu.closed, target: { atMost: 5 } },
    { work: 'the same, with its partitions open', unit: 'ms', value: cpu.withTable },
    { work: 'longest block in a start', unit: 'ms', value: pages.start.longestBlockMs, target: { atMost: 100 } },
    { work: 'peak memory with no page open', unit: 'MB', value: pages.start.peakMegabytes, target: { atMost: 350 } },
    ...Object.entries(pages.costs).flatMap(([name, costs]): Figure[] => [
      {
        work: `open ${name}: sent to the page`,
        unit: 'kB',
        value: Math.max(...costs.map(({ kilobytes }) => kilobytes)),
        target: { atMost: 200 },
      },
      { work: `open ${name}: until it is shown`, unit: 'ms', value: median(costs.map(({ ms }) => ms)) },
    ]),
    { work: 'the first filter of its partitions', unit: 'ms', value: pages.filterMs },
    { work: 'a broker stops: until it is shown', unit: 'ms', value: pages.lossMs },
    { work: 'longest block in both', unit: 'ms', value: pages.busy.longestBlockMs, target: { atMost: 100 } },
    { work: 'peak memory with pages open', unit: 'MB', value: pages.busy.peakMegabytes, target: { atMost: 350 } },
  ];
}
