import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import {
  type BulkPlan,
  overwrittenPaths,
  type PlanOptions,
  planCopy,
  planDelete,
  planImport,
  planMove,
  RecoveryJournals,
  runPlan,
  summarizePlan,
} from '@/lib/admin/bulk';
import { tallyTopLevelNodes } from '@/lib/admin/export/imported-tree';
import { CLI_IMPORT_LIMITS, readImport } from '@/lib/admin/export/read-import';
import type {
  BulkJob,
  BulkKind,
  BulkProgress,
  BulkReport,
  ExistingNodePolicy,
  SubtreeTransfer,
} from '@/lib/model/bulk/types';
import { incompleteErrorCode, isHalfMoved } from '@/lib/model/bulk/types';
import { hasCode, ZoodeckError } from '@/lib/model/errors';
import type { Connection } from '@/lib/zk';
import { type ClusterCommandOptions, withConnection } from '../cluster-command';
import { type ConfirmOptions, confirm, confirmSystems } from '../confirm';
import { onInterrupt } from '../follow-until-interrupted';
import { printLines, printNotice } from '../output';
import {
  confirmationText,
  destinationLines,
  HALF_MOVED,
  importNoteLines,
  reportLines,
  summaryLines,
  unfinishedLine,
  warningLines,
} from './messages';

export interface BulkCommandOptions
  extends ClusterCommandOptions,
    ConfirmOptions,
    Pick<PlanOptions, 'leaveCounters' | 'maxCounterSteps'> {
  dryRun?: boolean;
  overwrite?: boolean;
  /** A delete has none, since it needs no journal. */
  dataDir?: string;
}

const PROGRESS_INTERVAL_MS = 1000;

export async function deleteAll(paths: string[], options: BulkCommandOptions): Promise<void> {
  // In a script, `/` is more likely an unset variable than intended, and the commands have no undo.
  if (paths.includes('/')) throw new ZoodeckError('ROOT_NOT_DELETABLE', {});
  await planAndRun('delete', paths, options, (zk, planning) => planDelete(zk, paths, { ...planning, skipUndo: true }));
}

export function copySubtree(transfer: SubtreeTransfer, options: BulkCommandOptions): Promise<void> {
  return planAndRun('copy', [transfer.from, transfer.to], options, (zk, planning) =>
    planCopy(zk, [transfer], existingNodePolicy(options), planning),
  );
}

export function moveSubtree(transfer: SubtreeTransfer, options: BulkCommandOptions): Promise<void> {
  return planAndRun('move', [transfer.from, transfer.to], options, (zk, planning) =>
    planMove(zk, [transfer], planning),
  );
}

export async function importFile(
  file: string,
  parent: string,
  options: BulkCommandOptions & { subtree?: string },
): Promise<void> {
  const tree = await readImport(file === '-' ? process.stdin : createReadStream(file), undefined, options.subtree);
  for (const line of [
    ...destinationLines(tallyTopLevelNodes(tree, options.subtree), parent),
    ...importNoteLines(tree.notes),
  ])
    printNotice(line);
  await planAndRun('import', [parent], options, (zk, planning) =>
    planImport(zk, tree, parent, existingNodePolicy(options), planning),
  );
}

function existingNodePolicy({ overwrite }: BulkCommandOptions): ExistingNodePolicy {
  return overwrite ? 'overwrite' : 'skip';
}

export function planOptions(
  { leaveCounters, maxCounterSteps }: BulkCommandOptions,
  login: PlanOptions['login'],
): PlanOptions {
  return { login, limits: CLI_IMPORT_LIMITS, leaveCounters, maxCounterSteps };
}

export function planAndRun(
  kind: BulkKind,
  paths: string[],
  options: BulkCommandOptions,
  makePlan: (zk: Connection, planning: PlanOptions) => Promise<BulkPlan>,
): Promise<void> {
  return withConnection(options, async (zk, login) => {
    const { hosts } = zk;
    const journals = options.dataDir === undefined ? undefined : new RecoveryJournals(options.dataDir);
    for (const other of journals?.list() ?? []) {
      if (other.hosts === hosts) printNotice(unfinishedLine(`An earlier ${other.kind}`, other.id));
    }
    const plan = await makePlan(zk, planOptions(options, login)).catch((error: unknown) => {
      if (hasCode(error, 'COUNTERS_TOO_HIGH'))
        printNotice('To go ahead, raise --max-counter-steps or add --leave-counters.');
      throw error;
    });
    const summary = summarizePlan(zk, plan);
    await confirmSystems(zk, { roots: paths, paths: overwrittenPaths(plan) }, { yes: options.yes || options.dryRun });
    if (options.dryRun) return printLines(summaryLines(kind, summary));

    for (const line of warningLines(kind, summary)) printNotice(line);
    const { created, changed, deleted } = summary;
    if (changed.count + deleted.count > 0 || (kind === 'move' && created.count > 0)) {
      await confirm(confirmationText(kind, summary), options);
    }
    const id = randomUUID();
    const journal = journals?.writer({ id, hosts, kind, user: 'command line', paths, at: Date.now() });
    printReportOrThrow(
      kind,
      id,
      await runPlan(zk, plan, { journal, signal: abortOnSignals(), onProgress: progressReporter() }),
    );
  });
}

export function abortOnSignals(): AbortSignal {
  const controller = new AbortController();
  onInterrupt(() => controller.abort());
  return controller.signal;
}

export function progressReporter(): (progress: BulkProgress) => void {
  let shownAt = Number.NEGATIVE_INFINITY;
  return ({ counterSteps, ...nodes }) => {
    const { done, total } = counterSteps ?? nodes;
    if (done === total || performance.now() - shownAt < PROGRESS_INTERVAL_MS) return;
    shownAt = performance.now();
    printNotice(`${counterSteps ? 'Raising sequence counters: ' : ''}${done} of ${total}…`);
  };
}

/** Prints the report, and throws unless the change did all that was asked. */
export function printReportOrThrow(kind: BulkJob['kind'], id: string, report: BulkReport): void {
  const { ending, error, historyAclNotUpdated, isRecoverable } = report;
  for (const line of reportLines(report)) printNotice(line);
  if (isHalfMoved(kind, report)) printNotice(HALF_MOVED);
  if (isRecoverable) printNotice(unfinishedLine('This change', id));
  // The details were checked against their code when the error was first raised.
  if (error) throw new ZoodeckError(error.code, error.details as never);
  if (ending === 'cancelled') throw new ZoodeckError('BULK_CANCELLED', {});
  const incomplete = incompleteErrorCode(kind, report);
  if (historyAclNotUpdated.count > 0 && incomplete !== 'BULK_DENIED')
    throw new ZoodeckError('BULK_HISTORY_LEFT_OPEN', {});
  if (incomplete) throw new ZoodeckError(incomplete, {});
}
