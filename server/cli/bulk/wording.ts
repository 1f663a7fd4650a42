import { tallyOf } from '@/lib/model/bulk/tally';
import type { Counts, Report, Skipped, SkipReason, Summary, Tally } from '@/lib/model/bulk/types';
import type { ImportNote } from '@/lib/model/export/imported-tree';
import { counted } from '../output';

const SKIPPED: Record<SkipReason, string> = {
  ephemeral: 'Skipped as ephemeral',
  denied: 'Denied by an ACL',
  hiddenAcl: 'Skipped because the ACL cannot be read in full',
  protected: 'Skipped as ZooKeeper’s own',
  exists: 'Left as they are, without --overwrite',
  blocked: 'Held up by a skipped parent or child',
  newer: 'Changed since',
};

const NOTES: Record<ImportNote['kind'], string> = {
  denied: 'Not in the file, because the export could not read them',
  maskedAcl: 'Left out, because the export could not read their ACLs in full',
  maskedSecret: 'Their data is not imported, because the export masked secrets in it',
  rootData: 'The file’s data for / is not imported',
  withheld: 'Left out, because zkui withheld their values',
  lineBreaks: 'zkui writes a line break and \\n alike, so check these values',
  dummies: 'zkui’s dummy children are imported too',
  noKinds: 'This format does not mark ephemeral nodes, or tell null from empty',
  noAcls: 'This format has no ACLs, so new nodes take their parent’s',
};

function tallyLines(label: string, { count, sample }: Tally): string[] {
  if (count === 0) return [];
  const more = count > sample.length ? [`and ${count - sample.length} more`] : [];
  return [`${label}: ${counted(count, 'node')}`, ...[...sample, ...more].map((line) => `  ${line}`)];
}

export function noteLines(notes: ImportNote[]): string[] {
  return notes.flatMap(({ kind, paths }) =>
    paths.length === 0 ? [`${NOTES[kind]}.`] : tallyLines(NOTES[kind], tallyOf(paths.map((path) => ({ path })))),
  );
}

export function skippedLines(skipped: Skipped): string[] {
  return Object.entries(skipped).flatMap(([reason, tally]) => tallyLines(SKIPPED[reason as SkipReason], tally));
}

export function summaryLines({ created, changed, aclChanged, deleted, unchanged, skipped, atomic }: Summary): string[] {
  const isEmpty = created.count + changed.count + deleted.count === 0;
  const manner = atomic ? 'It would be one transaction.' : 'It would be several transactions.';
  return [
    ...tallyLines('Would create', created),
    ...tallyLines('Would change', changed),
    ...tallyLines('Of those, would get another ACL', aclChanged),
    ...tallyLines('Would delete', deleted),
    ...(unchanged > 0 ? [`Already the same: ${counted(unchanged, 'node')}`] : []),
    ...skippedLines(skipped),
    isEmpty ? 'Nothing would change.' : manner,
  ];
}

export function consequenceOf({ created, changed, aclChanged, deleted }: Summary): string {
  const acls = aclChanged.count > 0 ? ` (${aclChanged.count} with another ACL)` : '';
  const parts = [
    created.count > 0 && `creates ${counted(created.count, 'node')}`,
    changed.count > 0 && `overwrites ${counted(changed.count, 'node')}${acls}`,
    deleted.count > 0 && `deletes ${counted(deleted.count, 'node')}, from ${deleted.sample[0]} on`,
  ];
  return `This ${new Intl.ListFormat('en').format(parts.filter((part) => part !== false))}.`;
}

export function reportLines({ done, gone, remaining, uncertain, unsettled, unprotected }: Report): string[] {
  return [
    doneLine(done),
    ...(gone > 0 ? [`Deleted by someone else meanwhile: ${counted(gone, 'node')}`] : []),
    ...tallyLines('Not done', remaining),
    ...tallyLines('May or may not have been done', uncertain),
    ...tallyLines('Left with a temporary ACL', unsettled),
    ...tallyLines('Config files whose history may be easier to read than they are', unprotected),
  ];
}

function doneLine({ created, changed, deleted }: Counts): string {
  const sentences = Object.entries({ Created: created, Changed: changed, Deleted: deleted })
    .filter(([, count]) => count > 0)
    .map(([verb, count]) => `${verb} ${counted(count, 'node')}.`);
  return sentences.join(' ') || 'Nothing was changed.';
}
