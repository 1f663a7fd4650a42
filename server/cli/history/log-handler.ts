/** `zoodeck log`. */
import { exportDataFields, formatAclEntry } from '@/lib/admin/export/format';
import { openHistory } from '@/lib/admin/history/open-history';
import { type AuditedSession, ServerAuditLog } from '@/lib/admin/history/server-audit-log';
import type { ChangeDetails, ChangeFilter, History, NodeVersion } from '@/lib/admin/history/types';
import { formatSpans } from '@/lib/model/errors/history';
import type { Change, ChangeType, Instant } from '@/lib/model/history';
import { compareHexIds, type HexId } from '@/lib/model/znode';
import { pluralize, printLines, printNotice } from '../output';
import { type FilesOptions, printNotes } from './files-options';
import { describeSessions } from './session-lines';
import { dataLines, differenceLines } from './version-lines';

interface LogCommandOptions extends FilesOptions, Pick<ChangeFilter, 'recursive' | 'session' | 'since' | 'until'> {
  type?: ChangeType[];
  data?: boolean;
  diff?: boolean;
  json?: boolean;
  auditLog?: string[];
}

/** With more, the descriptions would bury the changes. `--session` describes any one. */
const MAX_DESCRIBED_SESSIONS = 10;
/** What ZooKeeper logs as the session where the server acted by itself. */
const NO_SESSION = '0x0';
const CAUSE_TEXTS: Record<NonNullable<Change['cause']>, string> = {
  sessionClosed: 'session closed',
  sessionExpired: 'session expired',
  cleanup: 'removed by the server',
};

export async function printLog(path: string | undefined, options: LogCommandOptions): Promise<void> {
  const { files, recursive, session, since, until, type: types, json } = options;
  const audit = new ServerAuditLog(options.auditLog ?? []);
  await audit.refresh();
  printNotes(audit.failures);
  if (options.auditLog && audit.isEmpty && audit.failures.length === 0) {
    printNotice('The audit log names no session. ZooKeeper writes zookeeper_audit.log only with audit.enable=true.');
  }
  const history = openHistory(files, {
    scope: { path, recursive },
    since,
    changesOnly: !options.data && !options.diff,
  });
  const sessions = new Set<HexId>();
  let count = 0;

  function* lines(): Generator<string> {
    for (const change of history.changes({ path, recursive, session, since, until, types })) {
      count++;
      if (change.session && sessions.size <= MAX_DESCRIBED_SESSIONS) sessions.add(change.session);
      const details = (options.data || options.diff) && change.path !== null ? history.detailsOf(change) : undefined;
      const writer = change.session === null ? undefined : audit.find(change.session);
      yield json ? jsonLine(change, writer, details) : textLine(change, writer);
      if (json || !details) continue;
      for (const line of options.diff ? differenceLines(details) : dataLines(details)) yield `    ${line}`;
    }
  }

  try {
    printNotes(history.coverage().notes);
    await printLines(lines());
    if (count === 0)
      printNotice(
        isLater(since, until) ? 'No change matches, because --since is later than --until.' : describeNoMatch(history),
      );
    if (json || sessions.size > MAX_DESCRIBED_SESSIONS) return;
    for (const line of describeSessions(history, sessions)) printNotice(line);
  } finally {
    history.close();
  }
}

function isLater(a: Instant | undefined, b: Instant | undefined): boolean {
  if (!a || !b) return false;
  return 'zxid' in a ? 'zxid' in b && compareHexIds(a.zxid, b.zxid) > 0 : 'time' in b && a.time > b.time;
}

function describeNoMatch(history: History): string {
  const { changes } = history.coverage();
  return changes.length > 0
    ? `No change matches. The logs that were read cover ${formatSpans(changes)}.`
    : 'No change matches.';
}

function textLine(change: Change, writer: AuditedSession | undefined): string {
  const { time, zxid, session, type, path, cause, version, dataLength, isUnconfirmed } = change;
  const remarks = [
    version !== undefined && `${type === 'setAcl' ? 'ACL version' : 'version'} ${version}`,
    dataLength !== undefined && pluralize(dataLength, 'byte'),
    cause && (path !== null || cause === 'sessionExpired') && CAUSE_TEXTS[cause],
    isUnconfirmed && 'may not have been committed',
    writer && describeWriter(writer),
  ].filter(Boolean);
  const what = path === null ? type : `${type.padEnd('setData'.length)}  ${path}`;
  const line = `${new Date(time).toISOString()}  ${zxid}  ${session ?? NO_SESSION}  ${what}`;
  return remarks.length > 0 ? `${line}  (${remarks.join(', ')})` : line;
}

function describeWriter({ users, address }: AuditedSession): string {
  return users.length > 0 ? `session of ${users.join(' and ')} at ${address}` : `session from ${address}`;
}

function jsonLine(change: Change, writer: AuditedSession | undefined, details: ChangeDetails | undefined): string {
  const { zxid, time, type, path, session, cause, version, dataLength, isUnconfirmed } = change;
  return JSON.stringify({
    ...{ zxid, session: session ?? NO_SESSION, time, type, path },
    ...{ version, dataLength, cause, unconfirmed: isUnconfirmed },
    ...{ users: writer?.users, address: writer?.address },
    before: versionAsJson(details?.before),
    after: versionAsJson(details?.after),
  });
}

function versionAsJson(version: NodeVersion) {
  return version && { ...exportDataFields(version.data), acl: version.acl?.map(formatAclEntry) };
}
