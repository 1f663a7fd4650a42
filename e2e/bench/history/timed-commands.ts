/** Each runs a whole process on the sample's files, and fails unless its answer is right. */
import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { javaProgram } from '@/e2e/support/java';
import { type Cost, runZoodeck, type Timed, timeProcess } from '../tree/timed-commands';
import { FOLLOWED, JAVA_SOURCES, type SampleFiles } from './sample-files';

/** ZooKeeper's own znodes below the root, which an export leaves out. */
const OWN_NODES = 3;

export async function zoodeckLog(sample: SampleFiles, folder = sample.dataDir): Promise<Cost> {
  const { lines, ...cost } = await runZoodeck(['log', FOLLOWED, '--files', folder]);
  assertWrites(lines, /(?<=Z {2})0x\w+/, sample);
  return cost;
}

export async function javaLog(sample: SampleFiles): Promise<Timed> {
  const { lines, seconds } = await runJava('NodeLog', sample.dataDir);
  assertWrites(lines, /^0x\w+/, sample);
  return { seconds };
}

/** It takes one log at a time, and prints all of it. */
export async function toolkitLog(sample: SampleFiles): Promise<Timed> {
  const { java, args } = javaProgram(JAVA_SOURCES);
  const toolkit = [java, ...args, 'org.apache.zookeeper.server.persistence.TxnLogToolkit'];
  const script = 'for log in "$0"/version-2/log.*; do "$@" "$log"; done | grep -aF "$FOLLOWED"';
  const shell = [`FOLLOWED=${FOLLOWED}`, 'sh', '-c', script, sample.dataDir];
  const { lines, seconds } = await timeProcess('env', [...shell, ...toolkit]);
  assertWrites(lines, /(?<= zxid )0x\w+/, sample);
  return { seconds };
}

/** It builds the whole tree, and checks it against the digest, before it prints the znode. */
export async function zoodeckLoad(sample: SampleFiles, folder: string): Promise<Cost> {
  const { lines, ...cost } = await runZoodeck(['get', FOLLOWED, '--files', folder]);
  assert.deepEqual(lines, [sample.writes.at(-1)?.data]);
  return cost;
}

export async function javaLoad(sample: SampleFiles, folder: string): Promise<Timed> {
  const { lines, seconds } = await runJava('LoadTree', folder);
  assert.deepEqual(lines, [sample.writes.at(-1)?.data, String(sample.nodes)]);
  return { seconds };
}

/** The commands that have no peer, by their names. */
export const OTHER_COMMANDS: Record<string, (sample: SampleFiles) => Promise<Cost>> = {
  async find({ dataDir, writes }) {
    const { lines, ...cost } = await runZoodeck(['find', '/', writes.at(-1)?.data ?? '', '--files', dataDir]);
    assert.deepEqual(lines, [FOLLOWED]);
    return cost;
  },

  async top({ dataDir }) {
    const { lines, ...cost } = await runZoodeck(['top', '--json', '--sort', 'count', '--files', dataDir]);
    assert.match(JSON.parse(lines.join('\n')).paths[0].pattern, /^\/offsets\//);
    return cost;
  },

  async export({ dataDir, nodes }) {
    const { lines, ...cost } = await runZoodeck(['export', '/', '--files', dataDir]);
    const end = JSON.parse(lines.pop() ?? '');
    assert.deepEqual([end.end, end.nodes, lines.length - 1], ['complete', nodes - OWN_NODES, nodes - OWN_NODES]);
    return cost;
  },

  async verify({ dataDir, transactions }) {
    const { lines, ...cost } = await runZoodeck(['verify', '--json', '--files', dataDir]);
    const result = JSON.parse(lines.join('\n'));
    assert.deepEqual([result.ok, result.transactions, result.trees[0].digest], [true, transactions, 'matches']);
    return cost;
  },

  snapshot: (sample) =>
    withNewFolder(async (folder) => {
      const { lines, ...cost } = await runZoodeck(['snapshot', folder, '--files', sample.dataDir]);
      await javaLoad(sample, folder);
      return cost;
    }),

  archive: (sample) =>
    withNewFolder(async (folder) => {
      const { lines, ...cost } = await runZoodeck(['archive', '--once', '--to', folder, '--files', sample.dataDir]);
      await zoodeckLog(sample, folder);
      await zoodeckLoad(sample, folder);
      return cost;
    }),
};

function runJava(program: string, folder: string) {
  const { java, args } = javaProgram(JAVA_SOURCES);
  return timeProcess(java, [...args, program, folder, FOLLOWED]);
}

async function withNewFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'zoodeck-bench-'));
  return work(folder).finally(() => rm(folder, { recursive: true }));
}

function assertWrites(lines: string[], zxidPattern: RegExp, { writes }: SampleFiles): void {
  assert.deepEqual(
    lines.map((line) => zxidPattern.exec(line)?.[0]),
    writes.map(({ zxid }) => zxid),
  );
}
