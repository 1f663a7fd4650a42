/** `zoodeck systems`. */
import { ALL_SYSTEMS } from '@/lib/admin/systems/all-systems';
import type { System } from '@/lib/admin/systems/system';
import type { SystemCell, SystemColumn } from '@/lib/admin/systems/system-descriptor';
import { tablesOf } from '@/lib/admin/systems/system-tables';
import { readSystems } from '@/lib/admin/systems/systems-source';
import { ZoodeckError } from '@/lib/model/errors';
import { isWithin } from '@/lib/model/paths';
import { type TreeCommandOptions, withTree } from '../history/files-options';
import { printJson, printLines, printNotice, printTable } from '../output';
import { timeOf } from '../recipes/list-output';

export interface SystemsCommandOptions extends TreeCommandOptions {
  json?: boolean;
  systemRoot?: string[];
  table?: string;
}

const MAX_PRINTED_PROBLEMS = 50;

export async function printSystems(path: string, options: SystemsCommandOptions): Promise<void> {
  const systems = await withTree(options, async (zk, pastTime) => {
    await zk.sync();
    // A tree that we may not read must not look like one with no systems.
    await zk.getChildren(path);
    const roots = [path, ...(options.systemRoot ?? [])];
    return readSystems(zk, roots, (found) => isWithin(found.path, path), pastTime);
  });
  if (systems.length === 0) {
    const known = new Intl.ListFormat('en', { type: 'disjunction' }).format(ALL_SYSTEMS.map(({ title }) => title));
    printNotice(`No ${known} was found. If one lies deep in a large tree, name its znode with --system-root.`);
    return options.json ? printJson([]) : undefined;
  }
  if (options.table !== undefined) return printTables(systems, options.table, options);
  return options.json ? printJson(systems.map(systemAsJson)) : printSummaries(systems);
}

async function printSummaries(systems: readonly System[]): Promise<void> {
  await printTable(
    ['SYSTEM', 'PATH', 'LEADER', 'MEMBERS UP', 'PROBLEMS'],
    systems.map((system) => {
      const { descriptor, path, members, problems } = system;
      const up = `${members.filter(({ isUp }) => isUp).length}/${members.length}`;
      return [descriptor.title, path, leaderText(system), up, problems.length];
    }),
  );
  for (const { descriptor, path, problems } of systems.filter(({ problems }) => problems.length > 0)) {
    const lines = problems.slice(0, MAX_PRINTED_PROBLEMS).map((problem) => `  ${problemText(problem)}`);
    const more = problems.length - lines.length;
    if (more > 0) lines.push(`  And ${more} more, which --table problems lists.`);
    await printLines(['', `${descriptor.title} at ${path}`, ...lines]);
  }
}

function leaderText({ descriptor, leader }: System): string | null {
  if (!descriptor.leaderTitle) return null;
  return leader === undefined ? 'unknown' : (leader ?? 'none');
}

function problemText({ title, subject, detail }: System['problems'][number]): string {
  return `${title.en}${subject && `: ${subject}`}${detail ? ` (${detail.en})` : ''}`;
}

function systemAsJson(system: System) {
  const { descriptor, path, leader = null, members, facts, problems } = system;
  return {
    kind: descriptor.kind,
    path,
    leader,
    members: members.map(({ name, role, isUp, address = null, status, sessions, since = null, path }) => {
      return { name, role: role.en, up: isUp, address, status: status?.en ?? null, sessions, since, path };
    }),
    facts: Object.fromEntries(facts.map(({ id, value }) => [id, inEnglish(value)])),
    problems: problems.map((problem) => {
      const { kind, tone, subject, path } = problem;
      return { kind, severity: tone === 'danger' ? 'error' : 'warning', subject, path, message: problemText(problem) };
    }),
    tables: tablesOf(system).map(({ id }) => id),
  };
}

async function printTables(systems: readonly System[], id: string, { json }: SystemsCommandOptions): Promise<void> {
  const all = systems.flatMap((system) => tablesOf(system).map((table) => ({ system, table })));
  const chosen = all.filter(({ table }) => table.id === id);
  if (chosen.length === 0) {
    throw new ZoodeckError('NO_SUCH_TABLE', {
      table: id,
      tables: [...new Set(all.map(({ table }) => table.id))].join(', '),
    });
  }
  if (json) {
    return printJson(
      chosen.map(({ system: { descriptor, path }, table: { columns, rows } }) => ({
        kind: descriptor.kind,
        path,
        rows: rows().map(({ cells }) =>
          Object.fromEntries(columns.map(({ id }, index) => [id, inEnglish(cells[index])])),
        ),
      })),
    );
  }
  for (const [index, { system, table }] of chosen.entries()) {
    if (chosen.length > 1)
      await printLines([...(index > 0 ? [''] : []), `${system.descriptor.title} at ${system.path}`]);
    if (table.rowCount === 0) printNotice(`The table “${id}” has no rows.`);
    await printTable(
      table.columns.map(({ title }) => title.en.toUpperCase()),
      table.rows().map(({ cells }) => cells.map((cell, column) => cellText(cell, table.columns[column]))),
    );
  }
}

function cellText(cell: SystemCell, column: SystemColumn | undefined) {
  return column?.unit === 'time' && typeof cell === 'number' ? timeOf(cell) : inEnglish(cell);
}

function inEnglish(value: SystemCell | undefined): string | number | null {
  return typeof value === 'object' ? (value?.en ?? null) : (value ?? null);
}
