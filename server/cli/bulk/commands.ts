import { type Command, Option } from 'commander';
import envPaths from 'env-paths';
import { MAX_COUNTER_STEPS } from '@/lib/model/bulk/limits';
import { clusterCommand } from '../cluster-command';
import { filesOption, instantOption } from '../history/files-options';
import { integerParser, parseNodePath, yesOption } from '../options';
import { examplesHelp } from '../output';

const loadHandlers = () => import('./handlers');

function withCreatingOptions(command: Command): Command {
  return command
    .option(
      '--max-counter-steps <count>',
      'the limit on raising sequence counters to match the source; each step adds 1',
      integerParser(0),
      MAX_COUNTER_STEPS,
    )
    .option('--leave-counters', 'over that limit, skip the highest counters instead of refusing the change')
    .option(
      '--data-dir <folder>',
      'the folder for the recovery journals of unfinished changes',
      envPaths('zoodeck', { suffix: '' }).data,
    );
}

export function addBulkCommands(program: Command): void {
  const bulkCommand = (name: string, description: string) =>
    clusterCommand(program, name, description)
      .option('--dry-run', 'show what would change, and change nothing')
      .addOption(yesOption());
  const overwritingCommand = (name: string, description: string) =>
    withCreatingOptions(bulkCommand(name, description))
      .option('--overwrite', 'replace the data and ACL of existing nodes, after asking')
      .addOption(new Option('--skip', 'leave existing nodes as they are (the default)').conflicts('overwrite'));

  bulkCommand('deleteall', 'delete nodes and their subtrees, after asking')
    .argument('<path...>', 'the nodes', (text, earlier: string[] = []) => [...earlier, parseNodePath(text)])
    .addHelpText('after', examplesHelp('deleteall /app', 'deleteall --yes /app /old'))
    .action(async (paths, options) => (await loadHandlers()).deleteAll(paths, options));

  overwritingCommand('copy', 'copy a node and its subtree, with their ACLs')
    .argument('<from>', 'the node', parseNodePath)
    .argument('<to>', 'the path of the copy', parseNodePath)
    .addHelpText('after', examplesHelp('copy /app /app-backup', 'copy --overwrite --dry-run /staging/app /live/app'))
    .action(async (from, to, options) => (await loadHandlers()).copySubtree({ from, to }, options));

  withCreatingOptions(bulkCommand('move', 'move or rename a node and its subtree, after asking'))
    .argument('<from>', 'the node', parseNodePath)
    .argument('<to>', 'its new path, which must not exist yet', parseNodePath)
    .addHelpText('after', examplesHelp('move /app /archive/app'))
    .action(async (from, to, options) => (await loadHandlers()).moveSubtree({ from, to }, options));

  overwritingCommand('import', 'create the nodes of a Zoodeck, ZooNavigator or zkui export')
    .argument('<file>', 'the export, or - for standard input')
    .argument('<parent>', 'where to put it: an export of /a/b goes into /c as /c/b', parseNodePath)
    .option('--subtree <path>', 'import only this node of the file, and those below it', parseNodePath)
    .addHelpText(
      'after',
      examplesHelp(
        'import app.jsonl /',
        'import --subtree /app/db all.jsonl.gz /app',
        'import --overwrite --yes - /restored < app.jsonl',
      ),
    )
    .action(async (file, parent, options) => (await loadHandlers()).importFile(file, parent, options));

  withCreatingOptions(bulkCommand('restore', 'make a node and its subtree what they were at a past instant'))
    .argument('<path>', 'the node', parseNodePath)
    .addOption(filesOption().makeOptionMandatory())
    .addOption(instantOption('--at <when>', 'the instant to go back to').makeOptionMandatory())
    .option('--prune', 'also delete the nodes that did not exist then')
    .option('--only-node', 'leave the nodes below it as they are')
    .addHelpText(
      'after',
      examplesHelp(
        'restore /app --files /var/lib/zookeeper --at "2h ago" --dry-run',
        'restore /app --files /backup/zk --at 0x1a2b --prune --yes',
      ),
    )
    .action(async (path, options) => (await import('./restore-handler')).restoreSubtree(path, options));

  withCreatingOptions(
    clusterCommand(program, 'recover', 'list, finish or undo interrupted changes that left a journal'),
  )
    .option('--finish <id>', 'finish the change with this id, after asking')
    .addOption(new Option('--undo <id>', 'undo the change with this id, after asking').conflicts('finish'))
    .option('--json', 'print the list as JSON')
    .addOption(yesOption())
    .addHelpText('after', examplesHelp('recover', 'recover --finish 3f2a9c1e'))
    .action(async (options) => (await import('./recover-handler')).recoverChange(options));
}
