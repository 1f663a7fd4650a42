import { type Command, InvalidArgumentError, Option } from 'commander';
import envPaths from 'env-paths';
import type { ConfigRoot } from '@/lib/model/config/locations';
import { MAX_SLOTS } from '@/lib/model/slots';
import { basePathRule, hostNameRule, publicUrlRule, type TextValidator } from '@/server/http/public-address';
import { addCredentialOptions } from '../credential-options';
import { filesOption } from '../history/files-options';
import {
  collectNodePaths,
  collectTexts,
  integerParser,
  maxRequestBytesOption,
  parseNodePath,
  sessionTimeoutOption,
  systemRootOption,
  zkOption,
} from '../options';
import type { DemoOptions } from './demo';
import type { ServeOptions } from './serve';

export const DEFAULT_DATA_DIR = envPaths('zoodeck', { suffix: '' }).data;

const parsePort = integerParser(0, 65_535);

function parseSlotCount(text: string, counts: ReadonlyMap<string, number> = new Map()): Map<string, number> {
  const [, prefix, count] = /^(.+)=([^=]*)$/.exec(text) ?? [];
  if (prefix === undefined || count === undefined) throw new InvalidArgumentError('Write it as /zk.service.node=2.');
  return new Map(counts).set(parseNodePath(prefix), integerParser(1, MAX_SLOTS)(count));
}

function parseConfigRoot(text: string, roots: readonly ConfigRoot[] = []): ConfigRoot[] {
  const layout = text.startsWith('spring:') ? 'spring' : 'per-key';
  return [...roots, { layout, path: parseNodePath(text.replace(/^spring:/, '')) }];
}

function parserFor({ accepts, hint }: TextValidator): (text: string) => string {
  return (text) => {
    if (!accepts(text)) throw new InvalidArgumentError(hint);
    return text;
  };
}

function withDashboardOptions(command: Command, defaultDataDir: string): Command {
  return command
    .option('--port <port>', 'the dashboard’s port; 0 takes any free one', parsePort, 9180)
    .option('--data-dir <folder>', 'the folder for Zoodeck’s own files', defaultDataDir)
    .addOption(new Option('--dev', 'compile the pages from source as they change').default(false).hideHelp());
}

/** The actions are loaded on demand: the other commands should not wait for a web server to load. */
export function addDashboardCommands(program: Command): void {
  withDashboardOptions(program.command('demo'), envPaths('zoodeck', { suffix: 'demo' }).data)
    .description('run a local ZooKeeper, sample clients and the dashboard, on loopback, with no sign-in')
    .option('--zk-port <port>', 'the local ZooKeeper’s port (default: the one after the dashboard’s)', parsePort)
    .action(async (options: DemoOptions) => (await import('./demo')).runDemo(options));

  withDashboardOptions(addCredentialOptions(program.command('serve')), DEFAULT_DATA_DIR)
    .description('run the dashboard for your clusters, and print its URL')
    .option('--config <file>', 'the settings file: clusters, users, roles and more')
    .option('--read-only', 'refuse every write to every cluster, whatever the user’s role', false)
    .addOption(zkOption().makeOptionMandatory(false))
    .addOption(filesOption())
    .option(
      '--audit-log <file>',
      'ZooKeeper’s audit log, which names the writers in --files; may be repeated',
      collectTexts,
    )
    .addOption(sessionTimeoutOption())
    .addOption(maxRequestBytesOption())
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option(
      '--public-url <url>',
      'the URL at which browsers reach the dashboard through a reverse proxy',
      parserFor(publicUrlRule),
    )
    .option('--base-path <path>', 'serve under this path, such as /tools/zk', parserFor(basePathRule))
    .option(
      '--allow-host <names...>',
      'host names, besides localhost, by which browsers reach the dashboard',
      (text, names: string[] = []) => [...names, parserFor(hostNameRule)(text)],
    )
    .option(
      '--config-root <[spring:]path>',
      'a znode that holds config files, instead of /distributeConfigure; may be repeated',
      parseConfigRoot,
    )
    .option(
      '--lock-root <path>',
      'a znode under which to look for locks and elections, besides /locks; may be repeated',
      collectNodePaths,
    )
    .option(
      '--service-root <path>',
      'another znode under which to look for services, in any layout; may be repeated',
      collectNodePaths,
    )
    .addOption(systemRootOption())
    .option(
      '--slots <prefix=count>',
      'the number of slots in a group that does not store it in ZooKeeper; may be repeated',
      parseSlotCount,
    )
    .action(async (options: ServeOptions, command: Command) => {
      const typed = Object.keys(options).filter((name) => command.getOptionValueSource(name) === 'cli');
      await (await import('./serve')).runServe(options, new Set(typed));
    });

  program
    .command('check-config')
    .description('check a settings file and the files that it names, without connecting to anything')
    .argument('<file>', 'the settings file')
    .action(async (file: string) => (await import('./check-config')).checkConfig(file));

  program
    .command('hash-password')
    .description('hash a password for the settings file; it prompts for the password, or reads standard input')
    .action(async () => (await import('./hash-password')).printPasswordHash());
}
