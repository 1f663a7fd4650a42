import { createReadStream } from 'node:fs';
import type { BulkKind, Existing, Progress, Report, Transfer } from '@/lib/model/bulk/types';
import { ZoodeckError } from '@/lib/model/problems';
import { type Plan, planCopy, planDelete, planImport, planMove, runPlan, summarize } from '@/lib/sdk/tree/bulk';
import { readImport } from '@/lib/sdk/tree/export';
import type { Connection } from '@/lib/zk';
import { type ClusterOptions, withConnection } from '../cluster-command';
import { type ConfirmOptions, confirm } from '../confirm';
import { notice, printLines } from '../output';
import { consequenceOf, noteLines, reportLines, skippedLines, summaryLines } from './wording';

interface BulkOptions extends ClusterOptions, ConfirmOptions {
  dryRun?: boolean;
  overwrite?: boolean;
}

const PROGRESS_INTERVAL_MS = 1000;

export async function deleteAll(paths: string[], options: BulkOptions): Promise<void> {
  // In a script, `/` is more likely an unset variable than a wish, and the commands have no undo.
  if (paths.includes('/')) throw new ZoodeckError('PROTECTED_NODE', { path: '/' });
  await carryOut('delete', options, (zk) => planDelete(zk, paths));
}

export function copy(transfer: Transfer, options: BulkOptions): Promise<void> {
  return carryOut('copy', options, (zk) => planCopy(zk, [transfer], existingOf(options)));
}

export function move(transfer: Transfer, options: BulkOptions): Promise<void> {
  return carryOut('move', options, (zk) => planMove(zk, [transfer]));
}

export async function importFile(file: string, parent: string, options: BulkOptions): Promise<void> {
  const tree = await readImport(file === '-' ? process.stdin : createReadStream(file));
  for (const line of noteLines(tree.notes)) notice(line);
  await carryOut('import', options, (zk) => planImport(zk, tree, parent, existingOf(options)));
}

function existingOf({ overwrite }: BulkOptions): Existing {
  return overwrite ? 'overwrite' : 'skip';
}

function carryOut(kind: BulkKind, options: BulkOptions, makePlan: (zk: Connection) => Promise<Plan>): Promise<void> {
  return withConnection(options, async (zk) => {
    const plan = await makePlan(zk);
    const summary = summarize(zk, plan);
    if (options.dryRun) return printLines(summaryLines(summary));

    for (const line of skippedLines(summary.skipped)) notice(line);
    if (summary.changed.count + summary.deleted.count > 0) await confirm(consequenceOf(summary), options);
    const report = await runPlan(zk, plan, { signal: interruption(), onProgress: progressReporter() });
    for (const line of reportLines(report)) notice(line);
    assertComplete(kind, report);
  });
}

function interruption(): AbortSignal {
  const controller = new AbortController();
  // These stay in place: a second Ctrl-C must not cost the report, or leave a temporary ACL behind.
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => controller.abort());
  return controller.signal;
}

function progressReporter(): (progress: Progress) => void {
  let shownAt = Number.NEGATIVE_INFINITY;
  return ({ done, total }) => {
    if (done === total || performance.now() - shownAt < PROGRESS_INTERVAL_MS) return;
    shownAt = performance.now();
    notice(`${done} of ${total}…`);
  };
}

function assertComplete(kind: BulkKind, { ending, problem, skipped, unprotected }: Report): void {
  // The details were checked against their code when the problem was first raised.
  if (problem) throw new ZoodeckError(problem.code, problem.details as never);
  if (ending === 'cancelled') throw new ZoodeckError('BULK_CANCELLED', {});
  if (skipped.denied || skipped.hiddenAcl) throw new ZoodeckError('BULK_DENIED', {});
  if (unprotected.count > 0) throw new ZoodeckError('BULK_HISTORY_LEFT_OPEN', {});
  const mustVanish = kind === 'delete' || kind === 'move';
  if (skipped.blocked || (mustVanish && skipped.ephemeral)) throw new ZoodeckError('BULK_LEFT_BEHIND', {});
}
