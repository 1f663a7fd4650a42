/** Reading a server's snapshots and logs: the commands against ZooKeeper's own classes, and the dashboard. */
import type { Benchmark, Figure } from '../report';
import { inTurns } from '../sampling';
import { type Cost, medianTime, type Timed } from '../tree/timed-commands';
import { dashboardFigures } from './dashboard';
import { type SampleFiles, sampleFiles } from './sample-files';
import { javaLoad, javaLog, OTHER_COMMANDS, toolkitLog, zoodeckLoad, zoodeckLog } from './timed-commands';

/** Only Zoodeck's runs tell their memory. */
type Run = Timed & Partial<Cost>;

const NODES = 1_000_000;

export const history: Benchmark = async () => {
  const [large, small] = [sampleFiles(NODES), sampleFiles(NODES / 10)];
  const figures = [
    ...(await nodeHistory(large, small)),
    ...(await wholeTree('`get`, after 100,000 transactions', large, small, 'dataDir')),
    ...(await wholeTree('`get`, after 2,000,000 transactions', large, small, 'oneSnapshotDir')),
  ];
  for (const [name, run] of Object.entries(OTHER_COMMANDS)) {
    figures.push(...growth(`\`${name}\``, { large: [await run(large)], small: [await run(small)] }));
  }
  return [...figures, ...(await dashboardFigures(large, small))];
};

/** The warm-up brings the files into the page cache. The toolkit runs once, since it takes far longer than the rest. */
async function nodeHistory(large: SampleFiles, small: SampleFiles): Promise<Figure[]> {
  const runs = await inTurns(
    { rounds: 7 },
    { large: () => zoodeckLog(large), peer: () => javaLog(large), small: () => zoodeckLog(small) },
  );
  const work = '`log` of one znode';
  return [
    against(work, runs.large, 'a Java loop over `FileTxnIterator`', runs.peer, 3),
    against(work, runs.large, '`TxnLogToolkit` and `grep`', [await toolkitLog(large)], 25),
    ...growth(work, runs),
  ];
}

async function wholeTree(
  work: string,
  large: SampleFiles,
  small: SampleFiles,
  folder: 'dataDir' | 'oneSnapshotDir',
): Promise<Figure[]> {
  const runs = await inTurns(
    { rounds: 3, warmUps: 0 },
    {
      peer: () => javaLoad(large, large[folder]),
      large: () => zoodeckLoad(large, large[folder]),
      small: () => zoodeckLoad(small, small[folder]),
    },
  );
  return [against(work, runs.large, 'ZooKeeper’s own load', runs.peer, 3), ...growth(work, runs, { atMost: 500 })];
}

function against(work: string, runs: Timed[], name: string, peer: Timed[], timesFaster: number): Figure {
  const baseline = { name, value: medianTime(peer) };
  return { work, unit: 's', value: medianTime(runs), baseline, target: { atMost: 1 / timesFaster } };
}

function growth(work: string, runs: Record<'large' | 'small', Run[]>, memoryTarget?: Figure['target']): Figure[] {
  const baseline = { name: 'a tenth of the size', value: medianTime(runs.small) };
  const peak = Math.max(...runs.large.map(({ megabytes = Number.NaN }) => megabytes));
  return [
    { work, unit: 's', value: medianTime(runs.large), baseline, target: { atMost: 12 } },
    { work: `${work}: peak memory`, unit: 'MB', value: peak, ...(memoryTarget && { target: memoryTarget }) },
  ];
}
