import type { Command } from 'commander';
import { treeCommand } from '../history/files-options';
import { parseNodePath, systemRootOption } from '../options';
import { examplesHelp } from '../output';
import type { SystemsCommandOptions } from './handler';

export function addSystemsCommand(program: Command): void {
  treeCommand(program, 'systems', 'show the systems that live in ZooKeeper, such as Kafka, and their problems')
    .argument('[path]', 'only the systems at or below this znode', parseNodePath, '/')
    .addOption(systemRootOption())
    .option('--table <name>', 'print one of their tables, such as members or partitions')
    .option('--json', 'print one JSON array')
    .addHelpText('after', examplesHelp('systems', 'systems /kafka --table partitions'))
    .action(async (path: string, options: SystemsCommandOptions) =>
      (await import('./handler')).printSystems(path, options),
    );
}
