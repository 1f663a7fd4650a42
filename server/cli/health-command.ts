import type { Command } from 'commander';
import {
  type EnsembleView,
  hasQuorum,
  isOutsideQuorum,
  majorityOf,
  type ServerView,
  WHITELIST_LINE,
} from '@/lib/model/ensemble/types';
import { describeError, ZoodeckError } from '@/lib/model/errors';
import { type ClusterCommandOptions, clusterCommand, connectionOptions, discoverMembers } from './cluster-command';
import { examplesHelp, printJson, printLines, printNotice, printTable } from './output';

const HEADER = ['SERVER', 'STATE', 'VERSION', 'AVG/MAX MS', 'OUTSTANDING', 'CONNECTIONS', 'NODES', 'WATCHES', 'LAG'];
const SERVER_STATE_LABELS = {
  'no-quorum': 'no quorum',
  'not-serving': 'not serving',
  'not-allowed': 'command not allowed',
  down: 'down',
};
const QUORUM_LABELS = {
  standalone: 'standalone',
  ok: 'ok',
  degraded: 'ok, but not every server is seen to serve',
  lost: 'lost',
  unknown: 'unknown',
};

export function addHealthCommand(program: Command): void {
  clusterCommand(program, 'health', 'show each server’s state, and fail without a quorum')
    .option('--json', 'print one JSON object')
    .addHelpText('after', examplesHelp('health --zk zk1:2181,zk2:2181,zk3:2181'))
    .action(async (options: ClusterCommandOptions & { json?: boolean }) => {
      const view = await sampleEnsemble(options);
      await (options.json ? printJson({ ...view, servers: view.servers.map(serverAsJson) }) : printView(view));
      if (hasQuorum(view.quorum)) return;
      const unknown = view.servers.some(isOutsideQuorum) ? 'NOT_SERVING' : 'NO_SERVER_ANSWERS';
      throw new ZoodeckError(view.quorum.state === 'lost' ? 'NO_QUORUM' : unknown, { hosts: options.zk });
    });
}

async function sampleEnsemble(options: ClusterCommandOptions): Promise<EnsembleView> {
  const { EnsembleSampler, EnsembleServers } = await import('@/lib/admin/ensemble');
  const servers = new EnsembleServers(options.zk, await connectionOptions(options));
  const sampler = new EnsembleSampler(servers);
  const first = await sampler.sample();
  // Only an ensemble with a quorum can tell its members.
  if (first.quorum.state !== 'ok' && first.quorum.state !== 'degraded') return first;
  await discoverMembers(servers);
  return sampler.sample();
}

async function printView({ servers, unasked, quorum }: EnsembleView): Promise<void> {
  const others = unasked.map((member) => [member?.host ?? 'unknown', 'cannot be asked']);
  await printTable(HEADER, [...servers.map(rowOf), ...others]);
  const { state, voters, serving } = quorum;
  const count = voters ? ` (${serving} of ${voters} voters seen serving, ${majorityOf(voters)} needed)` : '';
  await printLines(['', `Quorum: ${QUORUM_LABELS[state]}${count}`]);

  for (const server of servers) if (server.state === 'down') printNotice(describeError(server.error));
  if (unasked.length > 0) printNotice('Add the other members’ client addresses to --zk to see them too.');
  if (servers.some((server) => (server.state === 'serving' ? server.needsMntr : server.state === 'not-allowed'))) {
    printNotice(`To see what is unknown, add this line to zoo.cfg and restart each server: ${WHITELIST_LINE}`);
  }
}

function rowOf(server: ServerView): (string | number)[] {
  if (server.state !== 'serving') return [server.address, SERVER_STATE_LABELS[server.state]];
  const { address, role, version, latency, outstanding, connections, nodes, watches } = server;
  const times = latency.average === null ? null : `${latency.average.toFixed(1)}/${latency.max}`;
  const lag = role === 'leader' || role === 'standalone' ? '-' : server.lag;
  return [address, role, version, times, outstanding, connections, nodes, watches, lag].map(
    (cell) => cell ?? 'unknown',
  );
}

/** In this output, the reason that a server is down is called `problem`. */
function serverAsJson(server: EnsembleView['servers'][number]) {
  return server.state === 'down' ? { ...server, error: undefined, problem: server.error } : server;
}
