/** Winds the soak down step by step, and records what each step leaves behind. */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createClient } from '@libsql/client/sqlite3';
import { instant } from '../faults/actor';
import { nodesBelow } from '../faults/cluster';
import { TestDashboard } from '../support/dashboard';
import { DASHBOARD, LIBRARY_CLIENTS } from './cast';
import { checkRemains } from './checkers';
import { type Remains, SOAK } from './journal';
import { checkpoint, lastSave, orderAll, recordReleases } from './rounds';
import { type Stage, until } from './stage';

const DASHBOARD_SESSIONS = 2;
/** The soak's own. */
const OWN_SESSIONS = 1;

export async function windDown(stage: Stage): Promise<void> {
  const { journal, clients, cluster, dashboard } = stage;
  orderAll(stage, 'rest');
  await checkpoint(stage);
  orderAll(stage, 'stop');
  if (!(await until(() => clients.every(({ hasStopped }) => hasStopped)))) throw new Error('A client did not stop');
  await recordReleases(stage);
  journal.record(await remainsOf(stage));

  for (const { process } of clients) process.disconnect();
  dashboard.process.child.kill('SIGTERM');
  const names = [...clients.map(({ name }) => name), DASHBOARD];
  const statuses = () => Object.fromEntries(names.map((name) => [name, stage.processOf(name).exitCode]));
  await until(() => !Object.values(statuses()).includes(null));
  const sessions = async () => (await cluster.sessions()).length - OWN_SESSIONS;
  await until(async () => (await sessions()) === 0);
  journal.record({
    kind: 'ending',
    ...instant(SOAK),
    save: await lastSave(stage),
    statuses: statuses(),
    sessions: await sessions(),
    ...(await examineStore(dashboard.dataDir)),
  });
}

/** A dashboard follows some things with no page open. A second one, just started, shows which watches that takes. */
async function remainsOf({ cluster, zk }: Stage): Promise<Remains> {
  const veterans = new Set(await cluster.sessions());
  const newcomer = await TestDashboard.start(['serve', '--zk', cluster.hosts]);
  async function look(): Promise<Remains> {
    const watches = await cluster.watches();
    const needed = new Set(watches.flatMap(({ session, path }) => (veterans.has(session) ? [] : path)));
    const open = OWN_SESSIONS + LIBRARY_CLIENTS.length + 2 * DASHBOARD_SESSIONS;
    return {
      kind: 'remains',
      ...instant(SOAK),
      nodes: await nodesBelow(zk, '/'),
      watches: watches.flatMap(({ session, path }) => (veterans.has(session) && !needed.delete(path) ? path : [])),
      sessions: (await cluster.sessions()).length - open,
    };
  }
  try {
    let remains = await look();
    await until(async () => {
      remains = await look();
      return checkRemains([remains]).length === 0;
    });
    return remains;
  } finally {
    await newcomer.dispose();
  }
}

async function examineStore(dataDir: string) {
  const store = createClient({ url: pathToFileURL(join(dataDir, 'zoodeck.db')).href });
  const column = async (sql: string) => (await store.execute(sql)).rows.map((row) => row[0]);
  try {
    const findings = [...(await column('PRAGMA integrity_check')), ...(await column('PRAGMA foreign_key_check'))];
    const saves = await column(
      "SELECT at FROM audit_entries WHERE action = 'config.save' AND outcome = 'ok' ORDER BY at",
    );
    return { damage: findings.filter((finding) => finding !== 'ok').map(String), audited: saves.map(Number) };
  } finally {
    store.close();
  }
}
