import { type Command, Option } from 'commander';
import { parseInstant } from '@/lib/admin/history/instant';
import type { Instant } from '@/lib/model/history';
import { type ClusterCommandOptions, clusterCommand } from '../cluster-command';
import { addCredentialOptions, credentialOptionsWith } from '../credential-options';
import { filesOption } from '../history/files-options';
import { collectTexts, parseNodePath } from '../options';
import { examplesHelp } from '../output';

/** `instant` is undefined for the newest state in the files. */
export type DiffSide = { files: string[]; instant: Instant | undefined } | { cluster: ClusterCommandOptions };

export interface DiffOutputOptions {
  json?: boolean;
  nameOnly?: boolean;
  skipEphemeral?: boolean;
}

interface DiffCommandOptions extends Omit<ClusterCommandOptions, 'zk'>, DiffOutputOptions {
  zk?: string[];
  files?: string[];
  at?: string[];
  from?: string;
  to?: string;
}

/** The second cluster never gets the first one's credentials. */
const SECOND_CLUSTER = 'to-';
const LIVE = 'live';

export function addDiffCommand(program: Command): void {
  const command = clusterCommand(program, 'diff', 'compare a subtree between two instants, or between two clusters')
    .argument('<path>', 'the node', parseNodePath)
    .addOption(filesOption())
    .addOption(
      new Option(
        '--at <when>',
        'an instant in the files: a zxid, an ISO time or “2h ago”; give it twice for two',
      ).argParser(collectTexts),
    )
    .option('--from <side>', 'the first side: with --files an instant, and otherwise a cluster')
    .option('--to <side>', `the second side: the same, or with --files “${LIVE}” for the cluster`)
    .option('--name-only', 'print only which nodes differ')
    .option('--skip-ephemeral', 'leave out ephemeral nodes')
    .option('--json', 'print a line of JSON for each node')
    .addHelpText(
      'after',
      examplesHelp(
        'diff /app --files /var/lib/zookeeper --from "2h ago" --to "1h ago"',
        'diff /app --files /var/lib/zookeeper --at 0x1a2b --zk zk1:2181',
        'diff /app --from staging:2181 --to prod:2181 --to-digest-user ops',
      ),
    );
  command.options
    .find((option) => option.name() === 'zk')
    ?.makeOptionMandatory(false)
    .argParser(collectTexts);
  addCredentialOptions(command, { prefix: SECOND_CLUSTER, heading: 'For the second of two clusters:' });
  command.action(async (path: string, options: DiffCommandOptions) => {
    const sides = options.files ? sidesWithFiles(command, options.files, options) : twoClusters(command, options);
    await (await import('./handler')).printDiff(path, sides, options);
  });
}

function refuse(command: Command, reason: string): never {
  return command.error(`error: ${reason}`);
}

/** As in the other commands that read files, ZOODECK_ZK alone does not make it connect. */
function sidesWithFiles(command: Command, files: string[], options: DiffCommandOptions): [DiffSide, DiffSide] {
  const { from, at = [], to, zk = [] } = options;
  const now = Date.now();
  const instants = [from ?? [], at, to === LIVE ? [] : (to ?? [])].flat().map((text) => parseInstant(text, now));
  const [first, second] = instants;
  const isLive = to === LIVE || command.getOptionValueSource('zk') === 'cli';
  if (instants.length + (isLive ? zk.length : 0) > 2 || (isLive && zk.length > 1))
    refuse(command, 'give only two sides to compare');
  if (isLive) {
    const hosts = zk[0] ?? refuse(command, `--to ${LIVE} needs --zk`);
    if (to !== undefined && to !== LIVE)
      refuse(command, 'the cluster is the second side, so give the instant as --from');
    return [{ files, instant: first }, { cluster: { ...options, zk: hosts } }];
  }
  if (!first || (to !== undefined && !second)) refuse(command, 'give the first instant with --at or --from');
  return [
    { files, instant: first },
    { files, instant: second },
  ];
}

function twoClusters(command: Command, options: DiffCommandOptions): [DiffSide, DiffSide] {
  const { from, at, to, zk = [], sessionTimeout, maxRequestBytes, allowReadOnlyServer } = options;
  if (at) refuse(command, '--at needs --files, because a running server knows only the present');
  const isUnneeded = from !== undefined && to !== undefined && command.getOptionValueSource('zk') === 'env';
  const [first, second, third] = [from ?? [], isUnneeded ? [] : zk, to ?? []].flat();
  if (first === undefined || second === undefined || third !== undefined) {
    refuse(command, 'give two clusters with --from and --to, or --files and an instant');
  }
  const shared = { sessionTimeout, maxRequestBytes, allowReadOnlyServer };
  return [
    { cluster: { ...options, zk: first } },
    { cluster: { ...shared, ...credentialOptionsWith(SECOND_CLUSTER, options), zk: second } },
  ];
}
