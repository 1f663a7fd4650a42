import { type Command, Option } from 'commander';
import { parseDuration } from '../options';
import { examplesHelp } from '../output';
import { atOption, filesCommand } from './files-options';

export function addBackupCommands(program: Command): void {
  filesCommand(
    program,
    'archive',
    'keep copying a server’s history into a folder, where it outlasts the server’s purge',
  )
    .requiredOption('--to <folder>', 'the archive, which is created if need be')
    .option(
      '--keep <duration>',
      'remove history that is older than this, such as 30d; all is kept without it',
      parseDuration,
    )
    .addOption(
      new Option('--interval <duration>', 'the pause between two looks at the server’s files')
        .argParser(parseDuration)
        .default(1000, '1s'),
    )
    .addOption(new Option('--once', 'copy what is new and exit, as for cron').conflicts('interval'))
    .addHelpText('after', examplesHelp('archive --files /var/lib/zookeeper --to /backup/zookeeper --keep 30d'))
    .action(async (options) => (await import('./archive-handler')).runArchiver(options));

  filesCommand(program, 'verify', 'check the files’ checksums and digests, and say which instants can be restored')
    .option('--json', 'print one JSON object')
    .addHelpText('after', examplesHelp('verify --files /backup/zookeeper'))
    .action(async (options) => (await import('./verify-handler')).printVerification(options));

  filesCommand(program, 'snapshot', 'write a dataDir from which a ZooKeeper server starts at a past instant')
    .argument('<out-dir>', 'a new or empty folder')
    .addOption(atOption())
    .option(
      '--end-sessions',
      'leave out sessions and ephemeral nodes, and start a new epoch, for clients that still run',
    )
    .addHelpText('after', examplesHelp('snapshot restored --files /backup/zookeeper --at 2025-03-01T03:11:00Z'))
    .action(async (dataDir, options) => (await import('./snapshot-handler')).writeSnapshotFolder(dataDir, options));
}
