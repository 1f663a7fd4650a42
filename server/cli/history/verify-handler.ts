/** `zoodeck verify`. */
import { type Verification, verifyFiles } from '@/lib/admin/history/verify';
import { describeError, type ErrorInfo, ZoodeckError } from '@/lib/model/errors';
import type { LogPosition, LogSpan } from '@/lib/model/history';
import { pluralize, printJson, printLines } from '../output';
import type { FilesOptions } from './files-options';

const DIGEST_TEXTS = { matches: 'The digests that were checked match.', none: 'There was no digest to check.' };

export async function printVerification({ files, json }: FilesOptions & { json?: boolean }): Promise<void> {
  const result = verifyFiles(files);
  const { errors, warnings } = result;
  const ok = errors.length === 0;
  if (json) await printJson({ ok, ...result, errors: errors.map(noteAsJson), warnings: warnings.map(noteAsJson) });
  else await printLines(report(result));
  if (!ok) throw new ZoodeckError('FILES_NOT_INTACT', {});
}

function* report({ snapshots, logs, transactions, trees, changes, errors, warnings }: Verification) {
  const files = `${pluralize(snapshots, 'snapshot')} and ${pluralize(logs, 'log')}`;
  yield `Checked ${files}, with ${pluralize(transactions, 'transaction')}.`;
  for (const { digest, ...span } of trees) {
    yield digest === 'differs'
      ? `Not every instant can be restored ${spanText(span)}, because a digest differs.`
      : `Every instant can be restored ${spanText(span)}. ${DIGEST_TEXTS[digest]}`;
  }
  for (const span of changes) yield `Changes can be listed ${spanText(span)}.`;
  for (const note of warnings) yield `Warning: ${describeError(note)}`;
  for (const note of errors) yield `Error: ${describeError(note)}`;
}

function spanText({ from, to }: LogSpan): string {
  const text = ({ zxid, time }: LogPosition) => `${new Date(time).toISOString()} (${zxid})`;
  return `from ${text(from)} to ${text(to)}`;
}

function noteAsJson(note: ErrorInfo) {
  return { code: note.code, path: note.details.path ?? null, message: describeError(note) };
}
