/** `zoodeck top`, without files. */
import { setTimeout as sleep } from 'node:timers/promises';
import { EnsembleServers } from '@/lib/admin/ensemble';
import { sampleChanges } from '@/lib/admin/top/sample-changes';
import { LoadMeter } from '@/lib/admin/top/server-load';
import { type ErrorInfo, hasCode, ignore } from '@/lib/model/errors';
import { type ChangeSample, operationName, type ServerLoad, type TopOrder } from '@/lib/model/top';
import { discoverMembers, withConnection } from '../cluster-command';
import { onInterrupt } from '../follow-until-interrupted';
import { printNotes } from '../history/files-options';
import { pluralize, printJson, printLines, printNotice } from '../output';
import type { TopCommandOptions } from './command';
import { formatBytes, formatRate, printSection, signed } from './figures';

/** Each reading shows every client's last operation, so more of them catch more writers. */
const MAX_INTERVALS = 10;

export function printLiveTop(path: string, options: TopCommandOptions): Promise<void> {
  const { seconds, sort, limit, json } = options;
  return withConnection(options, async (zk, settings) => {
    // It fails at once for a mistyped path, or if nobody answers.
    await zk.getAcl(path).catch(ignore('NO_AUTH'));
    const servers = new EnsembleServers(options.zk, settings);
    await discoverMembers(servers, zk);
    const interrupt = new AbortController();
    onInterrupt(() => interrupt.abort());
    if (process.stderr.isTTY) printNotice(`Sampling for ${seconds} s. Ctrl-C ends it early.`);

    const notes: ErrorInfo[] = [];
    const [{ notes: loadNotes, ...load }, sample] = await Promise.all([
      measureLoad(servers, seconds, interrupt.signal),
      // The servers' own figures are worth having without it.
      sampleChanges(zk.session, path, { seconds, limit, signal: interrupt.signal }).catch((error: unknown) => {
        if (!hasCode(error, 'TOP_SAMPLE_REFUSED', 'NO_AUTH')) {
          interrupt.abort();
          throw error;
        }
        notes.push({ code: error.code, details: error.details });
        return undefined;
      }),
    ]);
    notes.push(...loadNotes, ...(sample?.notes ?? []));
    const by = sort === 'bytes' ? 'bytesPerSecond' : 'writesPerSecond';
    const shown = {
      ...load,
      topLevel: load.topLevel?.toSorted((a, b) => b[by] - a[by]).slice(0, limit) ?? null,
      clients: load.clients?.filter(({ session }) => session !== zk.session.id).slice(0, limit) ?? null,
    };
    printNotes(notes);
    if (json)
      return printJson({
        ...shown,
        sample: sample ? { ...sample, paths: sample.paths[sort], notes: undefined } : null,
        notes,
      });
    await printLoad(shown);
    if (sample) await printSample(path, sample, sort);
  });
}

async function measureLoad(servers: EnsembleServers, seconds: number, signal: AbortSignal): Promise<ServerLoad> {
  const meter = new LoadMeter(servers);
  const end = performance.now() + 1000 * seconds;
  const interval = Math.max(1000, (1000 * seconds) / MAX_INTERVALS);
  await meter.read();
  do {
    await sleep(Math.max(0, Math.min(interval, end - performance.now())), undefined, { signal }).catch(() => {});
    await meter.read();
  } while (!signal.aborted && performance.now() < end);
  return meter.load;
}

async function printLoad(load: Omit<ServerLoad, 'notes'>): Promise<void> {
  const known = (value: number | null, format: (value: number) => string, unit = '') =>
    value === null ? 'unknown' : format(value) + unit;
  const trend = (rate: number | null, format: (value: number) => string) =>
    rate === null ? '' : ` (${signed(rate, format)}/s)`;
  const disks = load.disks.map(
    ({ server, bytes, logBytes }) =>
      `${formatBytes(bytes)} on ${server}${logBytes === null ? '' : `, of which ${formatBytes(logBytes)} are logs`}`,
  );
  await printLines([
    'The whole ensemble',
    `Transactions:  ${known(load.transactionsPerSecond, formatRate, '/s')}`,
    `Written:       ${known(load.bytesPerSecond, formatBytes, '/s')}`,
    `Nodes:         ${known(load.nodes, String)}${trend(load.nodesPerSecond, formatRate)}`,
    `Data size:     ${known(load.dataBytes, formatBytes)}${trend(load.dataBytesPerSecond, formatBytes)}`,
    ...(disks.length > 0 ? disks : ['unknown']).map((disk) => `Disk use:      ${disk}`),
  ]);
  await printSection(
    'Top-level nodes, with all that is below them',
    ['BYTES/S', 'WRITES/S', 'PATH'],
    (load.topLevel ?? []).map((row) => [formatBytes(row.bytesPerSecond), formatRate(row.writesPerSecond), row.path]),
  );
  await printSection(
    'Clients, with those seen writing first (packets include reads and pings)',
    ['PACKETS/S', 'SEEN WRITING', 'OPERATIONS SEEN', 'SESSION', 'ADDRESS', 'SERVER'],
    (load.clients ?? []).map(({ packetsPerSecond, wasWriting, operations, session, address, server }) => [
      ...[
        formatRate(packetsPerSecond),
        wasWriting ? 'yes' : 'no',
        operations.map((code) => operationName(code).en).join(', '),
      ],
      ...[session, address, server],
    ]),
  );
}

async function printSample(path: string, { seconds, writes, paths, subtrees }: ChangeSample, order: TopOrder) {
  await printLines([
    '',
    `A watch saw ${pluralize(writes, 'write')} at and below ${path} in ${seconds.toFixed(1)} s. It may miss nodes that you cannot read.`,
  ]);
  await printSection(
    'Paths (bytes are estimated from a few nodes)',
    ['BYTES', 'WRITES', 'WRITES/S', 'CREATES', 'DELETES', 'PATH', 'OWNED BY'],
    paths[order].map(({ estimatedBytes, writes, creates, deletes, pattern, owners }) => [
      estimatedBytes === null ? 'unknown' : formatBytes(estimatedBytes),
      ...[writes, formatRate(writes / seconds), creates, deletes, pattern, owners.join(', ') || null],
    ]),
  );
  await printSection(
    'Growing subtrees',
    ['NODES', 'SUBTREE'],
    subtrees.map(({ nodes, pattern }) => [signed(nodes), pattern]),
  );
}
