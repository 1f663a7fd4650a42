/** `--files` and `--at`, with which a command reads a server's snapshots and logs. */
import { type Command, Option } from 'commander';
import { parseInstant } from '@/lib/admin/history/instant';
import type { HistoryOptions, PastTree } from '@/lib/admin/history/types';
import { describeError, type ErrorInfo } from '@/lib/model/errors';
import type { Instant } from '@/lib/model/history';
import type { WatchableTree } from '@/lib/zk';
import { type ClusterCommandOptions, clusterCommand, withConnection } from '../cluster-command';
import { collectTexts } from '../options';
import { printNotice } from '../output';

export interface FilesOptions {
  files: string[];
  at?: Instant | undefined;
}

/** `zk` is missing where `files` is given. */
export type TreeCommandOptions = ClusterCommandOptions & Partial<FilesOptions>;

export const filesOption = () =>
  new Option(
    '--files <folder>',
    'a server’s dataDir, or an archive; repeat it for a separate dataLogDir, or to read both',
  ).argParser(collectTexts);

export const auditLogOption = () =>
  new Option('--audit-log <file>', 'a server’s zookeeper_audit.log, which names users; may be repeated').argParser(
    collectTexts,
  );

export const instantOption = (flags: string, description: string) =>
  new Option(flags, `${description}: a zxid such as 0x1a2b, an ISO time, or an age such as “2h ago”`).argParser(
    (text) => parseInstant(text),
  );

export const atOption = () => instantOption('--at <when>', 'the instant to read from the files, if not the newest');

/** Adds a command that reads only files, and so has no options for connecting. */
export function filesCommand(parent: Command, name: string, description: string): Command {
  return parent.command(name).description(description).addOption(filesOption().makeOptionMandatory());
}

/** Adds a command that reads either a cluster or, with `--files`, a past tree. */
export function treeCommand(parent: Command, name: string, description: string): Command {
  const command = clusterCommand(parent, name, description).addOption(filesOption()).addOption(atOption());
  command.options.find((option) => option.name() === 'zk')?.makeOptionMandatory(false);
  return command.hook('preAction', () => {
    const { zk, files, at, watch } = command.opts();
    const refuse = (reason: string) => command.error(`error: ${reason}`);
    if (!files) {
      if (at) refuse('--at needs --files, because a running server knows only the present');
      if (zk === undefined) refuse("required option '--zk <hosts>' not specified, nor '--files <folder>'");
      return;
    }
    if (watch) refuse('--watch cannot be used with --files, because a past tree does not change');
    if (command.getOptionValueSource('zk') === 'cli') refuse('give either --zk or --files, not both');
  });
}

/** Gives `work` the past tree if there are `files`, and then connects to nothing. Otherwise it gives a connection. */
export function withTree<Result>(
  options: TreeCommandOptions,
  work: (tree: WatchableTree, pastTime?: number) => Promise<Result>,
): Promise<Result> {
  const { files, at } = options;
  if (!files) return withConnection(options, (zk) => work(zk));
  return withPastTree({ files, at }, (tree) => work(tree, timeShownBy(tree, at)));
}

/** A tree lasts until the next transaction. After the last one, the files do not tell for how long. */
function timeShownBy({ position, notes }: PastTree, at: Instant | undefined): number {
  const isKnown = at && 'time' in at && !notes.some(({ code }) => code === 'HISTORY_ENDS_EARLIER');
  return isKnown ? at.time : position.time;
}

/** Prints the notes first, so that they are seen even if `work` fails. */
export async function withPastTree<Result>(
  { files, at, chroot }: FilesOptions & Pick<HistoryOptions, 'chroot'>,
  work: (tree: PastTree) => Promise<Result>,
): Promise<Result> {
  const { openTreeAt } = await import('@/lib/admin/history/open-history');
  const { tree, notes, close } = openTreeAt(files, at, { chroot, onRefusal: printNotes });
  try {
    printNotes(notes);
    return await work(tree);
  } finally {
    close();
  }
}

export function printNotes(notes: readonly ErrorInfo[]): void {
  for (const text of new Set(notes.map(describeError))) printNotice(text);
}
