import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { createChroot } from '@/e2e/support/zookeeper';
import { createConfig } from '@/lib/sdk/config';
import { monotonicNow } from '@/lib/sdk/lease';
import {
  checkConfig,
  checkConvergence,
  checkHolders,
  checkLockOrder,
  checkSurprises,
  checkTraffic,
  checkUninterrupted,
} from './checkers';
import { startCluster } from './cluster';
import { eventsOf, logOf } from './history';
import { ephemeralsBelow, Run } from './run';
import {
  configReader,
  configWatcher,
  configWriter,
  consumer,
  lockContender,
  provider,
  slotMember,
  TURN,
} from './workloads';

vi.setConfig({ testTimeout: 300_000, hookTimeout: 180_000 });

const ACTORS = ['a', 'b', 'c'];
const COUNTS = new Map([
  ['/worker', 2],
  ['/chief', 1],
]);
const EVERYTHING = [
  slotMember('/worker', 2, TURN.brief),
  lockContender('/turns', 'bare', TURN.brief),
  configWriter,
  configReader,
  configWatcher,
  provider,
  consumer,
];
/** Keeps a slot and a lock for as long as it may. */
const TENURE = [slotMember('/chief', 1, TURN.endless), lockContender('/reign', 'curator', TURN.endless)];
/** Short enough to wait for, and long enough for a busy machine. */
const SHORT_SESSION_MS = 9000;

let cluster;
beforeAll(async () => {
  cluster = await startCluster();
});
afterAll(() => cluster?.dispose());

const eventually = (read) => expect.poll(read, { timeout: 90_000, interval: 200 });

async function startRun() {
  const chroot = await createChroot(cluster.hosts);
  const run = new Run(chroot);
  onTestFinished(async () => {
    await cluster.heal();
    await run.close();
  });
  const { history } = run;
  const tenures = (name) => eventsOf(history, 'slot', 'lock').filter(({ actor }) => actor === name);

  /** Starts a holder, and once that has its slot and its lock, an heir to them. */
  async function enthrone(holder, heir) {
    run.start('holder', holder, TENURE);
    await eventually(() => tenures('holder').length).toBeGreaterThanOrEqual(TENURE.length);
    run.start('heir', heir, TENURE);
  }

  function traffic(actors = ACTORS, least = 2) {
    const since = monotonicNow();
    return eventually(() => checkTraffic(history, actors, since, least)).toEqual([]);
  }

  /** What must hold whatever the fault was. */
  async function judge() {
    const zk = run.connect(cluster.hosts);
    const finalLog = async () => logOf((await createConfig(zk).get('app')).values);
    run.stopChanges();
    await eventually(async () => checkConvergence(history, ACTORS, await finalLog())).toEqual([]);
    await run.stop();
    expect([
      ...checkSurprises(history),
      ...checkHolders(history, COUNTS),
      ...checkLockOrder(history, '/turns'),
      ...checkConfig(history, await finalLog()),
    ]).toEqual([]);
    // Sooner than an abandoned session would expire.
    await expect.poll(() => ephemeralsBelow(zk, '/')).toEqual([]);
    await expect.poll(() => cluster.watches(chroot)).toEqual([]);
  }

  return { run, tenures, enthrone, traffic, judge };
}

test('the recipes stay safe when the leader is killed', async () => {
  const { run, tenures, enthrone, traffic, judge } = await startRun();
  for (const name of ACTORS) run.start(name, run.connect(cluster.hosts), EVERYTHING);
  await enthrone(run.connect(cluster.hosts), run.connect(cluster.hosts));
  await traffic();

  await cluster.killLeader();
  await traffic();
  await cluster.heal();

  expect(tenures('heir')).toEqual([]);
  await judge();
});

test('a holder on a follower that is cut off stops before its heir starts', async () => {
  const { run, tenures, enthrone, traffic, judge } = await startRun();
  const { leader, followers } = await cluster.roles();
  const [stranded, sound] = followers;
  run.start('a', run.connect(leader.hosts), EVERYTHING);
  run.start('b', run.connect(sound.hosts), EVERYTHING);
  run.start('c', run.connect(stranded.hosts, SHORT_SESSION_MS), EVERYTHING);
  await traffic();
  const bystander = await run.connect(stranded.hosts, SHORT_SESSION_MS).connected();
  await enthrone(run.connect(stranded.hosts, SHORT_SESSION_MS), run.connect(sound.hosts));
  const states = [];
  bystander.onState((state) => states.push(state));

  cluster.cutOff(stranded);
  await eventually(() => tenures('heir')).toHaveLength(TENURE.length);

  expect(checkHolders(run.history, COUNTS)).toEqual([]);
  expect(tenures('holder').map(({ interruption }) => interruption)).toEqual(TENURE.map(() => 'LEASE_UNCONFIRMED'));
  // A session that only pings has noticed nothing, and is still told that the old holder has the slot.
  expect(states).toEqual([]);
  const { token } = tenures('holder').find(({ kind }) => kind === 'slot');
  expect(BigInt((await bystander.exists('/chief0')).czxid)).toBe(BigInt(token));

  await traffic(['a', 'b']);
  await cluster.heal();
  await traffic();
  await judge();
});

test('a holder on a leader whose followers have left it stops before its heir starts', async () => {
  const { run, tenures, enthrone } = await startRun();
  const { leader, followers } = await cluster.roles();
  const bystander = await run.connect(leader.hosts).connected();
  await enthrone(run.connect(leader.hosts, SHORT_SESSION_MS), run.connect(followers[0].hosts));

  cluster.desert(leader);
  await eventually(() => tenures('heir')).toHaveLength(TENURE.length);

  expect(checkHolders(run.history, COUNTS)).toEqual([]);
  expect(tenures('holder').map(({ interruption }) => interruption)).toEqual(TENURE.map(() => 'LEASE_UNCONFIRMED'));
  // The old leader still answers a sync, and says after it that the old holder has the slot.
  await bystander.sync();
  const { token } = tenures('holder').find(({ kind }) => kind === 'slot');
  expect(BigInt((await bystander.exists('/chief0')).czxid)).toBe(BigInt(token));
});

test('a rolling restart interrupts no holder', async () => {
  const { run, tenures, enthrone, traffic, judge } = await startRun();
  for (const name of ACTORS) run.start(name, run.connect(cluster.hosts), EVERYTHING);
  await enthrone(run.connect(cluster.hosts), run.connect(cluster.hosts));
  await traffic();

  await cluster.restartInTurn(() => traffic(ACTORS, 1));

  expect(tenures('heir')).toEqual([]);
  await judge();
  expect(checkUninterrupted(run.history)).toEqual([]);
});
