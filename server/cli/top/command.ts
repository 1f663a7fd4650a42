import { type Command, Option } from 'commander';
import type { Instant } from '@/lib/model/history';
import { DEFAULT_SAMPLE_SECONDS, MAX_SAMPLE_SECONDS, TOP_ORDERS, type TopOrder } from '@/lib/model/top';
import type { HexId } from '@/lib/model/znode';
import { type ClusterCommandOptions, clusterCommand } from '../cluster-command';
import { auditLogOption, filesOption, instantOption } from '../history/files-options';
import { integerParser, parseNodePath, parseSession } from '../options';
import { examplesHelp } from '../output';

const MAX_LIMIT = 1000;

/** `zk` may be missing where `files` is given. */
export interface TopCommandOptions extends ClusterCommandOptions {
  files?: string[];
  since?: Instant;
  until?: Instant;
  session?: HexId;
  auditLog?: string[];
  seconds: number;
  sort: TopOrder;
  limit: number;
  json?: boolean;
}

export function addTopCommand(program: Command): void {
  const command = clusterCommand(program, 'top', 'show which paths and clients write most, and which subtrees grow')
    .argument('[path]', 'only this node and those below it', parseNodePath, '/')
    .addOption(filesOption())
    .addOption(instantOption('--since <when>', 'with --files, the first instant to count'))
    .addOption(instantOption('--until <when>', 'with --files, the last instant to count'))
    .option('--session <id>', 'with --files, count only what this session wrote', parseSession)
    .addOption(auditLogOption())
    .addOption(
      new Option('--seconds <count>', 'without --files, how long to sample the running servers')
        .argParser(integerParser(1, MAX_SAMPLE_SECONDS))
        .default(DEFAULT_SAMPLE_SECONDS)
        .conflicts('files'),
    )
    .addOption(new Option('--sort <order>', 'what puts a row first').choices(TOP_ORDERS).default('bytes'))
    .option('--limit <rows>', 'the length of each list', integerParser(1, MAX_LIMIT), 10)
    .option('--json', 'print one JSON object')
    .addHelpText(
      'after',
      examplesHelp(
        "top --files /var/lib/zookeeper --since '1h ago' --zk zk1:2181",
        'top /app --seconds 30 --zk zk1:2181',
      ),
    )
    .action(async (path: string, options: TopCommandOptions) => {
      const { files, zk, since, until, session, auditLog } = options;
      if (files) return (await import('./files-handler')).printTopFromFiles(path, files, options);
      if (since || until || session || auditLog)
        command.error('error: --since, --until, --session and --audit-log need --files');
      if (zk === undefined)
        command.error("error: required option '--zk <hosts>' not specified, nor '--files <folder>'");
      return (await import('./live-handler')).printLiveTop(path, options);
    });
  command.options.find((option) => option.name() === 'zk')?.makeOptionMandatory(false);
}
