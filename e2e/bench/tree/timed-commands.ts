/** Each runs a whole process, and fails unless its output is right: a wrong answer cannot be fast. */
import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { BUILT_CLI, TestProcess } from '@/e2e/support/command';
import { javaProgram } from '@/e2e/support/java';
import { openConnection } from '@/lib/sdk/write-policy';
import { locateZooKeeper } from '@/server/sandbox/zookeeper';
import { median } from '../sampling';
import { NEEDLE, type SampleTree } from './sample-tree';

export interface Timed {
  seconds: number;
}

export interface Cost extends Timed {
  /** Peak resident memory. */
  megabytes: number;
  cpuSeconds: number;
}

const JAVA_SOURCES = fileURLToPath(new URL('java', import.meta.url));
const PRINT_USAGE = `data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`;

export async function zoodeckFind(hosts: string, tree: SampleTree): Promise<Cost> {
  const { lines, ...cost } = await runZoodeck(['find', '--zk', hosts, tree.root, NEEDLE]);
  assertPaths(lines, tree, matchesIn(tree));
  return cost;
}

export async function zoodeckList(hosts: string, tree: SampleTree): Promise<Cost> {
  const { lines, ...cost } = await runZoodeck(['ls', '-R', '--zk', hosts, tree.root]);
  assertPaths(lines, tree, tree.nodes);
  return cost;
}

export async function zoodeckDelete(hosts: string, tree: SampleTree): Promise<Timed> {
  const { seconds } = await runZoodeck(['deleteall', '--yes', '--zk', hosts, tree.root]);
  await assertDeleted(hosts, tree);
  return { seconds };
}

export async function zoodeckExport(hosts: string, tree: SampleTree): Promise<Cost> {
  const { lines, ...cost } = await runZoodeck(['export', '--zk', hosts, tree.root]);
  assert.deepEqual(JSON.parse(lines.pop() ?? ''), { end: 'complete', nodes: tree.size });
  assertExported(lines.slice(1), tree);
  return cost;
}

export async function javaExport(hosts: string, tree: SampleTree): Promise<Timed> {
  const { java, args } = javaProgram(JAVA_SOURCES);
  const { lines, seconds } = await timeProcess(java, [...args, 'Export', hosts, tree.root]);
  assertExported(lines, tree);
  return { seconds };
}

export async function javaFind(hosts: string, tree: SampleTree): Promise<Timed> {
  const { java, args } = javaProgram(JAVA_SOURCES);
  const { lines, seconds } = await timeProcess(java, [...args, 'Find', hosts, tree.root, NEEDLE]);
  assertPaths(lines, tree, matchesIn(tree));
  return { seconds };
}

/** It lists the names, and reads no data. */
export async function zkCliList(hosts: string, tree: SampleTree): Promise<Timed> {
  const { lines, seconds } = await runZkCli(hosts, ['ls', '-R', tree.root]);
  const withoutChatter = lines.filter((line) => line.startsWith('/'));
  assertPaths(withoutChatter, tree, tree.nodes);
  return { seconds };
}

export async function zkCliDelete(hosts: string, tree: SampleTree): Promise<Timed> {
  const { seconds } = await runZkCli(hosts, ['deleteall', tree.root]);
  await assertDeleted(hosts, tree);
  return { seconds };
}

export function medianTime(runs: Timed[]): number {
  return median(runs.map(({ seconds }) => seconds));
}

/** The class and the heap are those of zkCli.sh. */
function runZkCli(hosts: string, args: string[]) {
  const { java, classpath } = locateZooKeeper();
  const zkCli = ['-Xmx256m', '-cp', classpath, 'org.apache.zookeeper.ZooKeeperMain'];
  return timeProcess(java, [...zkCli, '-server', hosts, ...args]);
}

export async function runZoodeck(args: string[]): Promise<Cost & { lines: string[] }> {
  const { lines, seconds, stderr } = await timeProcess(process.execPath, ['--import', PRINT_USAGE, BUILT_CLI, ...args]);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr.trimEnd().split('\n').at(-1) ?? '');
  return { lines, seconds, megabytes: (maxRSS * 1024) / 1e6, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6 };
}

/**
 * The output goes to a file, so that no reader competes for a core. And the shell forks the command, which would
 * otherwise be charged with the peak memory of this process.
 */
const TO_FILE = '"$@" > "$0"; exit';

/** Times a command from its start to its exit. */
export async function timeProcess(command: string, args: readonly string[]) {
  const folder = await mkdtemp(join(tmpdir(), 'zoodeck-bench-'));
  try {
    const file = join(folder, 'output');
    const start = performance.now();
    const running = new TestProcess('sh', ['-c', TO_FILE, file, command, ...args]);
    const status = await running.exited;
    const seconds = (performance.now() - start) / 1000;
    if (status !== 0) throw new Error(`${command} ended with ${status}:\n${running.stderr}`);
    return { seconds, lines: (await readFile(file, 'utf8')).trimEnd().split('\n'), stderr: running.stderr };
  } finally {
    await rm(folder, { recursive: true });
  }
}

function matchesIn(tree: SampleTree): number[] {
  return tree.nodes.filter((node) => tree.dataOf(node).includes(NEEDLE));
}

function assertExported(lines: string[], tree: SampleTree): void {
  const nodes: { path: string; data: string }[] = lines.map((line) => JSON.parse(line));
  const dataByPath = new Map(nodes.map(({ path, data }) => [path, data]));
  const wrong = tree.nodes.find((node) => dataByPath.get(tree.pathOf(node)) !== tree.dataOf(node));
  assert.equal(wrong, undefined, `Node ${wrong} is missing from the export, or has other data`);
}

async function assertDeleted(hosts: string, tree: SampleTree): Promise<void> {
  const zk = openConnection(hosts);
  assert.equal(await zk.exists(tree.root).finally(() => zk.close()), null);
}

function assertPaths(printed: string[], tree: SampleTree, nodes: number[]): void {
  assert.deepEqual(printed.toSorted(), nodes.map((node) => tree.pathOf(node)).sort());
}
