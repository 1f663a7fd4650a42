/** `zoodeck find` and `zoodeck export` over large trees, as whole processes. */
import { openConnection } from '@/lib/zk';
import type { Benchmark, Figure } from '../figure';
import { inTurns, median } from '../sampling';
import { withServer } from '../server';
import { type Cost, javaFind, zkCliList, zoodeckExport, zoodeckFind } from './contenders';
import { SampleTree } from './sample-tree';

/** So one node in twenty is a parent, and the leaves lie four or five levels down. */
const FAN_OUT = 20;
const SMALL = new SampleTree('/small', 100_000, FAN_OUT);
const LARGE = new SampleTree('/large', 1_000_000, FAN_OUT);

export const tree: Benchmark = () =>
  withServer(async ({ hosts }) => {
    await create(hosts, SMALL);
    const againstPeers = await findAgainstPeers(hosts);
    await create(hosts, LARGE);
    return [
      ...againstPeers,
      ...(await growthOf('find', (sample) => zoodeckFind(hosts, sample))),
      ...(await growthOf('export', (sample) => zoodeckExport(hosts, sample))),
    ];
  });

async function create(hosts: string, sample: SampleTree): Promise<void> {
  const zk = openConnection(hosts);
  await sample.create(zk).finally(() => zk.close());
}

async function findAgainstPeers(hosts: string): Promise<Figure[]> {
  const { zoodeck, java, zkCli } = await inTurns(
    { rounds: 5 },
    {
      java: () => javaFind(hosts, SMALL),
      zkCli: () => zkCliList(hosts, SMALL),
      zoodeck: () => zoodeckFind(hosts, SMALL),
    },
  );
  const figure = { work: '`zoodeck find`, 100,000 nodes', unit: 's', value: medianTime(zoodeck) } as const;
  return [
    { ...figure, baseline: { name: 'Java multi-read walk', value: medianTime(java) }, target: { atMost: 1 } },
    { ...figure, baseline: { name: '`zkCli ls -R`', value: medianTime(zkCli) }, target: { atMost: 1 / 12 } },
  ];
}

async function growthOf(command: string, run: (sample: SampleTree) => Promise<Cost>): Promise<Figure[]> {
  const { small, large } = await inTurns(
    { rounds: 3, warmUps: 0 },
    { large: () => run(LARGE), small: () => run(SMALL) },
  );
  const work = `\`zoodeck ${command}\`, 1,000,000 nodes`;
  const baseline = { name: '100,000 nodes', value: medianTime(small) };
  const peak = Math.max(...large.map(({ megabytes }) => megabytes));
  return [
    { work, unit: 's', value: medianTime(large), baseline, target: { atMost: 12 } },
    { work: `${work}: peak memory`, unit: 'MB', value: peak, target: { atMost: 400 } },
  ];
}

function medianTime(runs: Pick<Cost, 'seconds'>[]): number {
  return median(runs.map(({ seconds }) => seconds));
}
