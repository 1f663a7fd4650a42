import { diffTrees, type NodeDifference } from '@/lib/admin/tree/diff-trees';
import { parseConnectString, type TreeReader } from '@/lib/zk';
import { withConnection } from '../cluster-command';
import { withPastTree } from '../history/files-options';
import { pluralize, printLines, printNotice } from '../output';
import type { DiffOutputOptions, DiffSide } from './command';
import { differenceAsJson, differenceLines } from './format-difference';

export function printDiff(path: string, [from, to]: [DiffSide, DiffSide], options: DiffOutputOptions): Promise<void> {
  const chroot = 'cluster' in to ? parseConnectString(to.cluster.zk).chroot : '';

  function withSide(label: string, side: DiffSide, work: (tree: TreeReader) => Promise<void>): Promise<void> {
    if ('cluster' in side) {
      return withConnection(side.cluster, (zk) => {
        printNotice(`${label}: ${zk.hosts}`);
        return work(zk);
      });
    }
    return withPastTree({ files: side.files, at: side.instant, chroot }, (tree) => {
      printNotice(`${label}: the tree after ${tree.position.zxid}, at ${new Date(tree.position.time).toISOString()}`);
      return work(tree);
    });
  }

  return withSide('From', from, (a) => withSide('To', to, (b) => printDifferences(diffTrees(a, b, path), options)));
}

async function printDifferences(
  batches: AsyncIterable<NodeDifference[]>,
  { json, nameOnly = false, skipEphemeral }: DiffOutputOptions,
): Promise<void> {
  const counts = { added: 0, changed: 0, removed: 0 };
  let isAnyLeftOut = false;

  function* linesOf(batch: NodeDifference[]): Generator<string> {
    for (const difference of batch) {
      if (difference.type === 'denied') {
        printNotice(`${difference.path} is left out with the nodes below it, because its ACL hides it.`);
        isAnyLeftOut = true;
      } else if (
        skipEphemeral &&
        [difference.before, difference.after].every((node) => !node || node.stat.ephemeralOwner)
      ) {
        isAnyLeftOut = true;
      } else {
        counts[difference.type]++;
        yield* json ? [differenceAsJson(difference, nameOnly)] : differenceLines(difference, nameOnly);
      }
    }
  }

  for await (const batch of batches) await printLines(linesOf(batch));
  const parts = Object.entries(counts).flatMap(([type, count]) =>
    count > 0 ? `${pluralize(count, 'node')} ${type}` : [],
  );
  if (parts.length > 0) printNotice(`${parts.join(', ')}.`);
  else printNotice(isAnyLeftOut ? 'No other node differs.' : 'No node differs.');
}
