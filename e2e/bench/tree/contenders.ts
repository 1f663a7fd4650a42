/** Each runs a whole process, and fails unless its output is right: a wrong answer cannot be fast. */
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { BUILT_CLI } from '@/e2e/support/command';
import { javaProgram } from '@/e2e/support/java';
import { locateZooKeeper } from '@/server/sandbox/zookeeper';
import { NEEDLE, type SampleTree } from './sample-tree';
import { runWhole } from './whole-process';

export interface Timed {
  seconds: number;
}

export interface Cost extends Timed {
  /** Peak resident memory. */
  megabytes: number;
}

const JAVA_SOURCES = fileURLToPath(new URL('java', import.meta.url));
const PRINT_PEAK_MEMORY = `data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;

export async function zoodeckFind(hosts: string, tree: SampleTree): Promise<Cost> {
  const { lines, ...cost } = await runZoodeck(['find', '--zk', hosts, tree.root, NEEDLE]);
  assertPaths(lines, tree, matchesIn(tree));
  return cost;
}

export async function zoodeckExport(hosts: string, tree: SampleTree): Promise<Cost> {
  const { lines, ...cost } = await runZoodeck(['export', '--zk', hosts, tree.root]);
  const [, ...nodes]: { path: string; data: string }[] = lines.map((line) => JSON.parse(line));
  assert.deepEqual(nodes.pop(), { end: 'complete', nodes: tree.size });
  const dataByPath = new Map(nodes.map(({ path, data }) => [path, data]));
  const wrong = tree.nodes.find((node) => dataByPath.get(tree.pathOf(node)) !== tree.dataOf(node));
  assert.equal(wrong, undefined, `Node ${wrong} is missing from the export, or has other data`);
  return cost;
}

export async function javaFind(hosts: string, tree: SampleTree): Promise<Timed> {
  const { java, args } = javaProgram(JAVA_SOURCES);
  const { lines, seconds } = await runWhole(java, [...args, 'Find', hosts, tree.root, NEEDLE]);
  assertPaths(lines, tree, matchesIn(tree));
  return { seconds };
}

/** The class and the heap are those of zkCli.sh. It lists the names, and reads no data. */
export async function zkCliList(hosts: string, tree: SampleTree): Promise<Timed> {
  const { java, classpath } = locateZooKeeper();
  const zkCli = ['-Xmx256m', '-cp', classpath, 'org.apache.zookeeper.ZooKeeperMain'];
  const { lines, seconds } = await runWhole(java, [...zkCli, '-server', hosts, 'ls', '-R', tree.root]);
  const withoutChatter = lines.filter((line) => line.startsWith('/'));
  assertPaths(withoutChatter, tree, tree.nodes);
  return { seconds };
}

async function runZoodeck(args: string[]): Promise<Cost & { lines: string[] }> {
  const { lines, seconds, stderr } = await runWhole(process.execPath, [
    '--import',
    PRINT_PEAK_MEMORY,
    BUILT_CLI,
    ...args,
  ]);
  const kibibytes = Number(stderr.trimEnd().split('\n').at(-1));
  return { lines, seconds, megabytes: (kibibytes * 1024) / 1e6 };
}

function matchesIn(tree: SampleTree): number[] {
  return tree.nodes.filter((node) => tree.dataOf(node).includes(NEEDLE));
}

function assertPaths(printed: string[], tree: SampleTree, nodes: number[]): void {
  assert.deepEqual(printed.toSorted(), nodes.map((node) => tree.pathOf(node)).sort());
}
