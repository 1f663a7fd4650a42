/** `zoodeck top --files`. */
import { EnsembleServers, locateSessions } from '@/lib/admin/ensemble';
import { openHistory } from '@/lib/admin/history/open-history';
import { ServerAuditLog } from '@/lib/admin/history/server-audit-log';
import { countWrites } from '@/lib/admin/top/count-writes';
import { formatSpans } from '@/lib/model/errors/history';
import type { SessionLocations } from '@/lib/model/sessions/types';
import type { TopReport, WriteCounts } from '@/lib/model/top';
import type { HexId } from '@/lib/model/znode';
import { connectionOptions, discoverMembers } from '../cluster-command';
import { printNotes } from '../history/files-options';
import { pluralize, printJson, printLines, printNotice } from '../output';
import type { TopCommandOptions } from './command';
import { formatBytes, formatShare, printSection, signed } from './figures';

type Locations = SessionLocations['locations'];
type Identify = (session: HexId | null) => { address: string | null; users: string[] };

export async function printTopFromFiles(path: string, files: string[], options: TopCommandOptions): Promise<void> {
  const { since, until, session, sort: order, limit, json } = options;
  const history = openHistory(files);
  const { notes, changes } = history.coverage();
  const report = countWrites(history, { path, since, until, session, order, limit });
  history.close();
  printNotes(notes);
  if (!report.span) {
    const covered = `The period has no transactions. The logs cover ${formatSpans(changes)}.`;
    printNotice(changes.length > 0 ? covered : 'The files have no transactions.');
  }
  if (report.isGrowthPartial) {
    printNotice(
      'The growth in bytes leaves out some changes, because no snapshot gives the size that their nodes had before.',
    );
  }
  const locations = report.sessions.length > 0 ? await locateClients(options) : {};
  const audit = new ServerAuditLog(options.auditLog ?? []);
  await audit.refresh();
  printNotes(audit.failures);
  const identify: Identify = (id) => {
    const audited = id === null ? undefined : audit.find(id);
    return { address: (id && locations[id]?.address) ?? audited?.address ?? null, users: audited?.users ?? [] };
  };
  if (!json) return printReport(path, report, identify, order === 'bytes' ? 'bytes' : 'writes');
  const sessions = report.sessions.map((row) => ({ ...row, ...identify(row.session) }));
  await printJson({ ...report, sessions, notes });
}

/** The files name only sessions. The running servers know the addresses of those that are still connected. */
async function locateClients(options: TopCommandOptions): Promise<Locations> {
  if (options.zk === undefined) {
    if (!options.json) printNotice('Add --zk to see the addresses of the sessions that are still connected.');
    return {};
  }
  const servers = new EnsembleServers(options.zk, await connectionOptions(options));
  await discoverMembers(servers);
  const { coverage, locations } = await locateSessions(servers);
  const { refused, unreachable, state } = coverage;
  if (refused.length > 0)
    printNotes([{ code: 'TOP_WORD_REFUSED', details: { variant: 'cons', hosts: refused.join(', ') } }]);
  else if (state !== 'complete') {
    const cause = unreachable.length > 0 ? `${unreachable.join(', ')} did not answer` : 'not every client is listed';
    printNotice(`Some addresses may be missing, because ${cause}.`);
  }
  return locations;
}

async function printReport(path: string, report: TopReport, identify: Identify, by: keyof WriteCounts) {
  const { span, writes, bytes, pathless, growth, paths, sessions, subtrees } = report;
  if (!span) return;
  const nameOf = (session: HexId | null) => session ?? 'the server';
  const clientOf = ({ address, users }: ReturnType<Identify>) =>
    [address, users.join(' and ')].filter(Boolean).join(' ') || null;
  const topParts = <Part extends WriteCounts>(parts: Part[], whole: WriteCounts, name: (part: Part) => string) =>
    parts.map((part) => `${name(part)} (${formatShare(part[by], whole[by])})`).join(', ');
  await printLines([
    `Period:   ${formatSpans([span])}`,
    `Logged:   ${formatBytes(bytes)}, with ${pluralize(writes, 'write')} at and below ${path}`,
    ...(pathless
      ? [
          `          ${formatBytes(pathless.failedBytes)} of that is for ${pluralize(pathless.failed, 'failed or empty transaction')}`,
          `          ${formatBytes(pathless.sessionBytes)} of that is for the starts and ends of sessions (${pathless.sessionsOpened} opened)`,
        ]
      : []),
    `Growth:   ${signed(growth.nodes)} in nodes, ${signed(growth.bytes, formatBytes)}`,
  ]);
  await printSection(
    'Paths',
    ['BYTES', 'WRITES', 'PATH', 'WRITTEN BY'],
    paths.map((row) => [
      ...[formatBytes(row.bytes), row.writes, row.pattern],
      topParts(row.sessions, row, ({ session }) => nameOf(session)) || 'many sessions',
    ]),
  );
  await printSection(
    'Sessions',
    ['BYTES', 'WRITES', 'FAILED OR EMPTY', 'SESSION', 'CLIENT', 'WROTE'],
    sessions.map((row) => [
      ...[formatBytes(row.bytes), row.writes, row.failed, nameOf(row.session), clientOf(identify(row.session))],
      topParts(row.paths, row, ({ pattern }) => pattern) || null,
    ]),
  );
  await printSection(
    'Growing subtrees',
    ['BYTES', 'NODES', 'SUBTREE'],
    subtrees.map((row) => [signed(row.bytes, formatBytes), signed(row.nodes), row.pattern]),
  );
}
