import { type Command, InvalidArgumentError, Option } from 'commander';
import { ROLES } from '@/lib/model/access';
import { TOKEN_LIMITS, tokenNameSchema } from '@/lib/model/api-tokens';
import { DEFAULT_DATA_DIR } from '../dashboard/commands';
import { parseDuration, parseNodePath } from '../options';
import { examplesHelp } from '../output';

const loadHandlers = () => import('./handlers');

function parseName(text: string): string {
  if (tokenNameSchema.safeParse(text).success) return text;
  throw new InvalidArgumentError(
    'Use up to 40 letters, digits, dots, hyphens and underscores, and start with a letter or digit.',
  );
}

function parseLifetime(text: string): number {
  const longest = `${TOKEN_LIMITS.maxDays}d`;
  if (parseDuration(text) <= parseDuration(longest)) return parseDuration(text);
  throw new InvalidArgumentError(`A token lasts at most ${longest}.`);
}

function storeCommand(parent: Command, name: string, description: string): Command {
  return parent
    .command(name)
    .description(description)
    .option('--config <file>', 'the dashboard’s settings file')
    .option(
      '--data-dir <folder>',
      `the dashboard’s data folder (default: that of the settings, or ${DEFAULT_DATA_DIR})`,
    );
}

export function addTokenCommands(program: Command): void {
  const token = program.command('token').description('make, list and revoke the tokens of a dashboard’s HTTP API');
  const usual = `${TOKEN_LIMITS.defaultDays}d`;

  storeCommand(token, 'create', 'make a token and print it; it cannot be shown again')
    .argument('<name>', 'its name in the audit log', parseName)
    .addOption(new Option('--role <role>', 'what it may do').choices(ROLES).makeOptionMandatory())
    .option('--cluster <name>', 'the cluster in which it has the role (default: all)')
    .option('--path <path>', 'the znode at and below which it has the role', parseNodePath, '/')
    .addOption(
      new Option('--expires <duration>', 'how long it lasts, such as 12h or 90d')
        .argParser(parseLifetime)
        .default(parseDuration(usual), usual),
    )
    .addHelpText(
      'after',
      examplesHelp('token create ci --role editor --cluster prod --expires 90d --config zoodeck.yaml'),
    )
    .action(async (name, options) => (await loadHandlers()).createToken(name, options));

  storeCommand(token, 'list', 'list every token, with its maker and its last use')
    .option('--json', 'print one JSON array')
    .action(async (options) => (await loadHandlers()).listTokens(options));

  storeCommand(token, 'revoke', 'revoke a token, on every dashboard that shares the store')
    .argument('<name>', 'its name in `token list`', parseName)
    .action(async (name, options) => (await loadHandlers()).revokeToken(name, options));
}
