/** How each kind of fault strikes, how its effect is known, and how it heals. */
import { setTimeout as sleep } from 'node:timers/promises';
import { monotonicNow } from '@/lib/sdk/lease';
import type { ZooKeeperServer } from '@/server/sandbox/zookeeper';
import { eventsOf } from '../faults/history';
import { CREATES, OP, type SeenRequest } from '../support/proxy';
import { CHIEF, DASHBOARD, EDITORS, MEMBERS, PAGES, WATCHERS } from './cast';
import type { FaultKind } from './schedule';
import { type Stage, until } from './stage';

export interface Blow {
  victims: string[];
  /** Whether it has had its full effect. */
  hasTaken(): boolean | Promise<boolean>;
  heal(): unknown;
}

type Strike = (stage: Stage, lot: number) => Blow | Promise<Blow>;

const WRITES = [...CREATES, OP.DELETE, OP.SET_DATA, OP.MULTI];
const DROPPED_SHARE = 1 / 3;
const AIMING_MS = 5000;

export const STRIKES: Record<FaultKind, Strike> = {
  async killLeader(stage) {
    const { leader } = await stage.cluster.roles();
    await leader.kill();
    return deposal(stage, leader);
  },

  async cutOffLeader(stage) {
    const { leader } = await stage.cluster.roles();
    stage.cluster.cutOff(leader);
    return deposal(stage, leader);
  },

  async cutOffFollower(stage, lot) {
    const follower = draw((await stage.cluster.roles()).followers, lot);
    return strandChief(stage, follower, stage.cluster.cutOff);
  },

  async desertLeader(stage) {
    return strandChief(stage, (await stage.cluster.roles()).leader, stage.cluster.desert);
  },

  cutOffClients(stage, lot) {
    const victims = [...oneOfEach(stage, lot), DASHBOARD];
    const proxies = victims.flatMap(stage.proxiesOf);
    for (const proxy of proxies) proxy.silence();
    return { victims, hasTaken: succession(stage), heal: () => proxies.map((proxy) => proxy.heal()) };
  },

  /** The server carries a write out, and the link breaks in place of the reply. */
  dropReplies(stage) {
    const victims = [...EDITORS, ...MEMBERS, DASHBOARD];
    const struck = new Set<string>();
    let isOver = false;
    const isDoomed = ({ opcode }: SeenRequest) => !isOver && WRITES.includes(opcode) && Math.random() < DROPPED_SHARE;
    for (const name of victims) {
      stage.proxiesOf(name).forEach(async (proxy) => {
        while (!isOver) await proxy.dropReply(isDoomed).then(() => struck.add(name));
      });
    }
    const heal = () => {
      isOver = true;
    };
    return { victims, hasTaken: () => struck.size === victims.length, heal };
  },

  pauseClients(stage, lot) {
    const chief = chiefOf(stage)?.actor;
    const victims = [...oneOfEach(stage, lot), draw([...PAGES, DASHBOARD], lot)];
    const processes = victims.map(stage.processOf);
    for (const process of processes) process.kill('SIGSTOP');
    const hasSuccessor = succession(stage);
    // It will wake up believing that it is chief, and write.
    const isUnaware = () => chiefOf(stage, chief)?.end === undefined;
    return {
      victims,
      hasTaken: () => hasSuccessor() && isUnaware(),
      heal: () => processes.map((process) => process.kill('SIGCONT')),
    };
  },

  /** Just as it has acknowledged a save, when it is least likely to have stored all that goes with one. */
  async killDashboard({ dashboard, journal }) {
    const since = monotonicNow();
    const hasSaved = () =>
      eventsOf(journal.history.slice(-100), 'save').some(
        ({ throughDashboard, outcome, start }) => throughDashboard && outcome === 'ok' && start > since,
      );
    while (!hasSaved() && monotonicNow() < since + AIMING_MS) await sleep(5);
    const status = await dashboard.stop('SIGKILL');
    return { victims: [DASHBOARD], hasTaken: () => status === 'SIGKILL', heal: () => dashboard.start() };
  },
};

function deposal({ cluster }: Stage, leader: ZooKeeperServer): Blow {
  return { victims: [leader.hosts], hasTaken: () => cluster.hasLeaderOtherThan(leader), heal: cluster.heal };
}

/** Leaves the chief with `server` alone, as if they shared a rack, and then parts that from the other servers. */
async function strandChief(stage: Stage, server: ZooKeeperServer, part: (server: ZooKeeperServer) => void) {
  const { cluster, proxiesOf } = stage;
  const chief = chiefOf(stage)?.actor ?? '';
  const others = proxiesOf(chief).filter((_, index) => cluster.servers[index] !== server);
  for (const proxy of others) proxy.refuse();
  await until(async () => (await cluster.clientsOf(server)).includes(await chiefSession(stage)), AIMING_MS);
  part(server);
  return {
    victims: [server.hosts, chief],
    hasTaken: succession(stage),
    heal() {
      for (const proxy of others) proxy.heal();
      return cluster.heal();
    },
  } satisfies Blow;
}

/** The latest time in office, of `name` or of anyone. */
function chiefOf({ journal }: Stage, name?: string) {
  return eventsOf(journal.history, 'slot').findLast(
    ({ resource, actor }) => resource === CHIEF && actor === (name ?? actor),
  );
}

async function chiefSession({ zk }: Stage): Promise<string> {
  return (await zk.exists(`${CHIEF}0`))?.ephemeralOwner ?? '';
}

/** Tells whether another has become chief, which it can only once the session of the present one has expired. */
function succession(stage: Stage): () => boolean {
  const chief = chiefOf(stage)?.actor;
  return () => chiefOf(stage)?.actor !== chief;
}

function oneOfEach(stage: Stage, lot: number): string[] {
  return [draw(EDITORS, lot), chiefOf(stage)?.actor ?? draw(MEMBERS, lot), draw(WATCHERS, lot >> 1)];
}

function draw<Item>(items: readonly Item[], lot: number): Item {
  return items[lot % items.length] as Item;
}
