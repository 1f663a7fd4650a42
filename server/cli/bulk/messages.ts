import type { ImportNote } from '@/lib/admin/export/imported-tree';
import type { PathTally } from '@/lib/model/bulk/path-tally';
import { tallyPaths } from '@/lib/model/bulk/path-tally';
import type { BulkKind, BulkReport, BulkSummary, SkippedByReason, SkipReason } from '@/lib/model/bulk/types';
import { joinPath, nameOf } from '@/lib/model/paths';
import { pluralize } from '../output';

const SKIP_REASON_TEXTS: Record<SkipReason, string> = {
  ephemeral: 'Skipped as ephemeral',
  denied: 'Denied by an ACL',
  hiddenAcl: 'Skipped because the ACL cannot be read in full',
  unreadable: 'Skipped because they cannot be read and may be ephemeral; name one to delete it',
  masked: 'Not created, because the export masked their data',
  counterDenied: 'Sequence counter not raised, because an ACL forbids it',
  protected: 'Skipped because they belong to ZooKeeper itself',
  exists: 'Left as they are, without --overwrite',
  blocked: 'Skipped because a parent or child was skipped',
  hiddenPast: 'Not restored, because what they were cannot be read',
  notKept: 'Not restored, because they were not kept in full',
  configHistory: 'Left as they are, because a config file’s history never goes back',
  newer: 'Skipped because they changed in the meantime',
  noParent: 'Not restored, because the parent no longer exists',
};

const IMPORT_NOTE_TEXTS: Record<ImportNote['kind'], string> = {
  denied: 'Not in the file, because the export could not read them',
  maskedAcl: 'Left out, because the export could not read their ACLs in full',
  maskedSecret: 'Left out, because the export masked secrets in them',
  rootData: 'The file’s data for / is not imported',
  withheld: 'Left out, because zkui withheld their values',
  lineBreaks: 'zkui writes a line break and \\n the same way, so check these values',
  dummies: 'zkui’s dummy children are imported too',
  noKinds: 'This format does not mark ephemeral nodes, or tell null from empty',
  noAcls: 'This format has no ACLs, so new nodes take their parent’s',
  noCounters:
    'This file has no sequence counters or data versions. Each counter is raised past its children’s numbers, but the numbers of deleted children may be used again',
};

const BECOMES_PERSISTENT_WARNING =
  'A TTL or container node becomes persistent, since ZooKeeper does not say which nodes they are.';

const HOW_TO_COMPLETE_MOVE = 'copy what is missing or has changed, and then delete the originals';

export const HALF_MOVED = `The new path exists now, so this move cannot be repeated. To complete it, ${HOW_TO_COMPLETE_MOVE}.`;

function tallyLines(label: string, { count, sample }: PathTally): string[] {
  if (count === 0) return [];
  const more = count > sample.length ? [`and ${count - sample.length} more`] : [];
  return [`${label}: ${pluralize(count, 'node')}`, ...[...sample, ...more].map((line) => `  ${line}`)];
}

export function importNoteLines(notes: ImportNote[]): string[] {
  return notes.flatMap(({ kind, paths }) =>
    paths.length === 0 ? [`${IMPORT_NOTE_TEXTS[kind]}.`] : tallyLines(IMPORT_NOTE_TEXTS[kind], tallyPaths(paths)),
  );
}

export function skippedLines(skipped: SkippedByReason): string[] {
  return Object.entries(skipped).flatMap(([reason, tally]) =>
    tallyLines(SKIP_REASON_TEXTS[reason as SkipReason], tally),
  );
}

export function destinationLines({ count, sample }: PathTally, parent: string): string[] {
  const targets = sample.map((path) => joinPath(parent, nameOf(path)));
  return count === 1
    ? [`${sample[0]} in the file goes to ${targets[0]}.`]
    : tallyLines('The file’s top nodes go to', { count, sample: targets });
}

export function unfinishedLine(subject: string, id: string): string {
  return `${subject} has not finished. Unless it is still running, use “zoodeck recover --finish ${id}”, or --undo.`;
}

export function noJournalLines(dataDir: string): string[] {
  return [
    `There is no recovery journal in ${dataDir}. A change keeps one only if it gives nodes a temporary digest.`,
    `To complete any other interrupted change, repeat it. For a move, ${HOW_TO_COMPLETE_MOVE}.`,
  ];
}

/** What the user should know before it runs. */
export function warningLines(kind: BulkKind, summary: BulkSummary): string[] {
  const { created, deleted, unreadable, lockedOut, countersLeft, versionsRestarted, madePersistent, skipped } = summary;
  const isOnlyCopy = kind === 'move' && created.count > 0 && deleted.count === 0;
  return [
    ...skippedLines(skipped),
    ...tallyLines('To be deleted, although they cannot be read', unreadable),
    ...tallyLines('The new ACL may lock this client out of reading them, or of undoing the change', lockedOut),
    ...tallyLines('Sequence counters to be left too low', countersLeft),
    ...tallyLines('Data versions that restart at 0', versionsRestarted),
    ...(madePersistent
      ? tallyLines('To become persistent, since the servers allow no such TTL or container', madePersistent)
      : []),
    ...(isOnlyCopy ? ['None of the originals can be deleted, so this is only a copy.'] : []),
  ];
}

export function summaryLines(kind: BulkKind, summary: BulkSummary): string[] {
  const { created, changed, aclChanged, deleted, raised, unchanged, atomic } = summary;
  const isEmpty = created.count + changed.count + deleted.count + raised.count === 0;
  const atomicity = atomic ? 'It would be one transaction.' : 'It would be several transactions.';
  return [
    ...tallyLines('Would create', created),
    ...tallyLines('Would change', changed),
    ...tallyLines('Of those, would get a different ACL', aclChanged),
    ...tallyLines('Would delete', deleted),
    ...tallyLines(`Would raise sequence counters by ${pluralize(raised.steps, 'step')}`, raised),
    ...(unchanged > 0 ? [`Already the same: ${pluralize(unchanged, 'node')}`] : []),
    ...warningLines(kind, summary),
    ...(created.count > 0 && !summary.madePersistent ? [BECOMES_PERSISTENT_WARNING] : []),
    isEmpty ? 'Nothing would change.' : atomicity,
  ];
}

export function confirmationText(kind: BulkKind, { created, changed, aclChanged, deleted }: BulkSummary): string {
  const acls = aclChanged.count > 0 ? ` (${aclChanged.count} with a different ACL)` : '';
  const parts = [
    created.count > 0 && `creates ${pluralize(created.count, 'node')}`,
    changed.count > 0 && `overwrites ${pluralize(changed.count, 'node')}${acls}`,
    deleted.count > 0 && `deletes ${pluralize(deleted.count, 'node')}, starting with ${deleted.sample[0]}`,
  ];
  const sentence = `This ${new Intl.ListFormat('en').format(parts.filter((part) => part !== false))}.`;
  return kind === 'move' ? `${sentence} ${BECOMES_PERSISTENT_WARNING}` : sentence;
}

export function reportLines(report: BulkReport): string[] {
  const { gone, remaining, countersLeft, uncertain, withTemporaryAcl, historyAclNotUpdated } = report;
  return [
    doneLine(report),
    ...(gone > 0 ? [`Already gone: ${pluralize(gone, 'node')}`] : []),
    ...tallyLines('Not done', remaining),
    ...tallyLines('Sequence counters still too low', countersLeft),
    ...tallyLines('May or may not have been done', uncertain),
    ...tallyLines('Left with a temporary ACL', withTemporaryAcl),
    ...tallyLines('Config files whose history may have a less strict ACL than the file', historyAclNotUpdated),
  ];
}

function doneLine({ done: { created, changed, deleted }, raised, uncertain, withTemporaryAcl }: BulkReport): string {
  const sentences = Object.entries({ Created: created, Changed: changed, Deleted: deleted })
    .filter(([, count]) => count > 0)
    .map(([verb, count]) => `${verb} ${pluralize(count, 'node')}.`);
  if (raised > 0) sentences.push(`Raised ${pluralize(raised, 'sequence counter')}.`);
  if (sentences.length > 0) return sentences.join(' ');
  if (uncertain.count > 0) return 'No change is confirmed.';
  return withTemporaryAcl.count > 0 ? 'No data was changed.' : 'Nothing was changed.';
}
