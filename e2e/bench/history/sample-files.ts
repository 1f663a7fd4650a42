/** The files of a server, written by ZooKeeper's own classes and kept in `.cache`, with what is known to be in them. */
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CHECKOUT } from '@/e2e/support/command';
import { javaProgram } from '@/e2e/support/java';

export const JAVA_SOURCES = fileURLToPath(new URL('java', import.meta.url));
/** The znode whose history is asked for. */
export const FOLLOWED = '/feature-flags';

const CACHE = join(CHECKOUT, '.cache/history-bench');

export interface SampleFiles {
  /** A `dataDir` with 20 logs. It has a snapshot before the first, one in the middle and one before the last. */
  dataDir: string;
  /** The same with only the first snapshot, so that every transaction must be replayed. */
  oneSnapshotDir: string;
  transactions: number;
  /** After the last transaction. */
  nodes: number;
  /** To `FOLLOWED`, oldest first. */
  writes: { zxid: string; data: string }[];
}

/** It has twice as many transactions as nodes. */
export function sampleFiles(nodes: number): SampleFiles {
  const transactions = 2 * nodes;
  const writers = ['DataFolderWriter', 'WriteSample'].map((name) => readFileSync(join(JAVA_SOURCES, `${name}.java`)));
  const hash = createHash('sha256').update(Buffer.concat(writers)).digest('hex').slice(0, 12);
  const folder = join(CACHE, `${nodes}-${hash}`);
  if (!existsSync(folder)) write(folder, nodes, transactions);

  const lines = readFileSync(join(folder, 'facts'), 'utf8').trimEnd().split('\n');
  return {
    dataDir: join(folder, 'server'),
    oneSnapshotDir: join(folder, 'one-snapshot'),
    transactions,
    nodes: Number(lines.pop()),
    writes: lines.map((line) => line.split(' ')).map(([zxid = '', data = '']) => ({ zxid, data })),
  };
}

function write(folder: string, nodes: number, transactions: number): void {
  const draft = `${folder}.draft`;
  const [files, links] = [join(draft, 'server/version-2'), join(draft, 'one-snapshot/version-2')];
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(links, { recursive: true });
  const { java, args } = javaProgram(JAVA_SOURCES);
  const sample = [join(draft, 'server'), String(nodes), String(transactions), FOLLOWED];
  writeFileSync(join(draft, 'facts'), execFileSync(java, ['-Xmx2g', ...args, 'WriteSample', ...sample]));
  for (const name of [...namesIn(files, 'log.'), ...namesIn(files, 'snapshot.').slice(0, 1)]) {
    linkSync(join(files, name), join(links, name));
  }
  renameSync(draft, folder);
}

/** Oldest first, since all zxids here have the same number of digits. */
function namesIn(folder: string, prefix: string): string[] {
  return readdirSync(folder)
    .filter((name) => name.startsWith(prefix))
    .sort();
}
