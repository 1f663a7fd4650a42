/** Who takes part. Each client is a process of its own. */
import type { Workload } from '../faults/actor';
import type { Cast } from '../faults/checkers';
import {
  configReader,
  configWatcher,
  configWriter,
  consumer,
  lockContender,
  provider,
  slotMember,
  TURN,
} from '../faults/workloads';

/** Short enough to wait for, and long enough for a busy machine. */
export const SESSION_MS = 6000;

export const EDITORS = ['editor-1', 'editor-2'];
export const MEMBERS = ['member-1', 'member-2', 'member-3'];
export const WATCHERS = ['watcher-1', 'watcher-2'];
export const LIBRARY_CLIENTS = [...EDITORS, ...MEMBERS, ...WATCHERS];
/** They reach ZooKeeper through the dashboard. */
export const PAGES = ['page-1', 'page-2'];
export const DASHBOARD = 'dashboard';

/** Its holder keeps it for as long as it may, and so is always there to be struck. */
export const CHIEF = '/chief';
export const TURNS = '/locks/turns';
export const SLOT_COUNTS = new Map([
  ['/worker', 2],
  [CHIEF, 1],
]);

const PORTS_EACH = 20_000;

export function workloadsOf(name: string): Workload[] {
  if (EDITORS.includes(name)) return [configWriter, configReader];
  if (WATCHERS.includes(name)) return [configWatcher, configReader, consumer];
  return [
    ...[...SLOT_COUNTS].map(([prefix, count]) =>
      slotMember(prefix, count, prefix === CHIEF ? TURN.endless : TURN.brief),
    ),
    lockContender(TURNS, 'bare', TURN.brief),
    lockContender('/locks/reign', 'curator', TURN.endless),
    provider(1 + PORTS_EACH * MEMBERS.indexOf(name)),
  ];
}

const each = (names: string[], kinds: Cast[string]) => names.map((name) => [name, kinds] as const);

export const CAST: Cast = Object.fromEntries([
  ...each(EDITORS, ['save', 'read']),
  ...each(MEMBERS, ['slot', 'lock', 'write', 'registration']),
  ...each(WATCHERS, ['delivery', 'read', 'discovery']),
  ...each(PAGES, ['save', 'delivery', 'discovery', 'sighting']),
]);
