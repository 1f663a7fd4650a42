import { type Command, Option } from 'commander';
import { clusterCommand } from '../cluster-command';
import { treeCommand } from '../history/files-options';
import { collectTexts, integerParser, parseNodePath, yesOption } from '../options';
import { examplesHelp } from '../output';

const loadReadHandlers = () => import('./read-handlers');
const loadWriteHandlers = () => import('./write-handlers');

/** A version turns negative after 2^31 changes. */
const IF_VERSION_OPTION = [
  '-v, --if-version <n>',
  'write only if the node has this dataVersion; -1 matches any',
  integerParser(-(2 ** 31)),
] as const;
const DATA_HELP = 'text, or - for the bytes of standard input';

/** The commands of zkCli, with its flags. */
export function addNodeCommands(program: Command): void {
  const withPath = (command: Command) => command.argument('<path>', 'the node', parseNodePath);
  const readCommand = (name: string, description: string) => withPath(treeCommand(program, name, description));
  const writeCommand = (name: string, description: string) => withPath(clusterCommand(program, name, description));

  readCommand('ls', 'list a node’s children, one per line')
    .option('-R, --recursive', 'list the node and its subtree, as full paths')
    .option('-w, --watch', 'keep watching, and print the list again when it changes')
    .option('--json', 'print each list as one JSON array')
    .addHelpText(
      'after',
      examplesHelp('ls /', 'ls -R -w /services', "ls /app --files /var/lib/zookeeper --at '2h ago'"),
    )
    .action(async (path, options) => (await loadReadHandlers()).printChildren(path, options));

  readCommand('get', 'write a node’s bytes to standard output, with nothing added')
    .option('-w, --watch', 'keep watching; each value then ends in a line break')
    .option('--decode', 'print protobuf, a Java object or one-line JSON as indented JSON, and other bytes as hex')
    .option('--proto <file>', 'decode with this .proto file; repeat it for several', collectTexts)
    .option('--proto-path <folder>', 'a folder in which to look for its imports; repeat it for several', collectTexts)
    .option('--type <message>', 'the message type in the .proto files')
    .addHelpText(
      'after',
      examplesHelp(
        'get /app/logo > logo.png',
        'get -w /zk.config',
        'get --decode /hbase/master',
        'get /orders/7 --proto shop.proto --type shop.Order',
      ),
    )
    .action(async (path, options) => (await loadReadHandlers()).printNodeData(path, options));

  readCommand('stat', 'show a node’s versions, times, owner and size')
    .option('--json', 'print one JSON object')
    .addHelpText('after', examplesHelp('stat /zk.config'))
    .action(async (path, options) => (await loadReadHandlers()).printNodeStat(path, options));

  readCommand('find', 'list the nodes at or below a path whose name or data contains a text')
    .argument('<text>', 'what to look for')
    .option('-i, --ignore-case', 'match upper and lower case alike')
    .option('-E, --regex', 'take the text as a regular expression, in RE2 syntax')
    .addOption(new Option('--in <part>', 'search only names, or only data').choices(['names', 'data']))
    .option('--json', 'print one JSON array, with a snippet of each match')
    .addHelpText('after', examplesHelp('find / db-7.internal', "find -E --in names /dubbo ':2088[0-9]'"))
    .action(async (path, text, options) => (await import('./find-handler')).printMatchingNodes(path, text, options));

  clusterCommand(program, 'create', 'create a node with its parent’s ACL, and print its path')
    .argument('<path>', 'the new node')
    .argument('[data]', DATA_HELP, '')
    .option('-e, --ephemeral', 'create an ephemeral node, which lasts until this command is interrupted')
    .option('-s, --sequential', 'append the parent’s next sequence number to the name')
    .option('-p, --parents', 'create missing parents too')
    .addOption(yesOption())
    .addHelpText('after', examplesHelp('create -p /app/mode blue', 'create -e -s /workers/w-'))
    .action(async (path, data, options) => (await loadWriteHandlers()).runCreate(path, data, options));

  writeCommand('set', 'replace a node’s data')
    .argument('<data>', DATA_HELP)
    .option(...IF_VERSION_OPTION)
    .addOption(yesOption())
    .addHelpText('after', examplesHelp('set -v 3 /app/mode green', 'set /app/logo - < logo.png'))
    .action(async (path, data, options) => (await loadWriteHandlers()).runSet(path, data, options));

  writeCommand('delete', 'delete a node that has no children')
    .option(...IF_VERSION_OPTION)
    .addOption(yesOption())
    .addHelpText('after', examplesHelp('delete /app/mode'))
    .action(async (path, options) => (await loadWriteHandlers()).runDelete(path, options));

  readCommand('export', 'write a node and its subtree to standard output, one line per node')
    .addHelpText('after', examplesHelp('export /app > app.jsonl', 'export / | gzip > backup.jsonl.gz'))
    .action(async (path, options) => (await import('./export-handler')).exportNodes(path, options));
}
