import { type Command, InvalidArgumentError, Option } from 'commander';
import { CHANGE_TYPES, type ChangeType } from '@/lib/model/history';
import { parseNodePath, parseSession } from '../options';
import { examplesHelp } from '../output';
import { auditLogOption, filesCommand, instantOption } from './files-options';

export function addLogCommand(program: Command): void {
  filesCommand(program, 'log', 'list the changes that a server’s files record, one per line and oldest first')
    .argument('[path]', 'only the changes to this node, which need not exist any more', parseNodePath)
    .option('-R, --recursive', 'also the changes to the nodes below it')
    .option('--session <id>', 'only the changes that this session made', parseSession)
    .addOption(instantOption('--since <when>', 'the first instant to list'))
    .addOption(instantOption('--until <when>', 'the last instant to list'))
    .option('--type <types>', `only these, with commas between: ${CHANGE_TYPES.join(', ')}`, collectTypes)
    .option('--data', 'print the data or the ACL that each change wrote, and the data that a delete removed')
    .addOption(new Option('--diff', 'print the lines that each change removed and added').conflicts('data'))
    .addOption(auditLogOption())
    .option('--json', 'print one JSON object per line')
    .addHelpText(
      'after',
      examplesHelp(
        'log /app/mode --diff --files /var/lib/zookeeper',
        "log -R /app --type delete --since '2h ago' --files /var/lib/zookeeper",
      ),
    )
    .action(async (path, options) => (await import('./log-handler')).printLog(path, options));
}

function collectTypes(text: string, earlier: readonly ChangeType[] = []): ChangeType[] {
  const types = text.split(',').map((name) => {
    const type = CHANGE_TYPES.find((known) => known.toLowerCase() === name.trim().toLowerCase());
    if (!type) throw new InvalidArgumentError(`The types are ${CHANGE_TYPES.join(', ')}.`);
    return type;
  });
  return [...earlier, ...types];
}
