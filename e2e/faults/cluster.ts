/** The faults: a real ensemble, and what can be done to it. Nothing here knows of workloads. */
import { setTimeout as sleep } from 'node:timers/promises';
import { startTestEnsemble, watchedPaths } from '@/e2e/support/zookeeper';
import type { ZooKeeperServer } from '@/server/sandbox/zookeeper';
import { PeerNetwork } from './peer-network';

const POLL_MS = 100;

export type Cluster = Awaited<ReturnType<typeof startCluster>>;

export async function startCluster() {
  const network = new PeerNetwork();
  // In ticks of 200 ms. A follower that is cut off goes on serving for a minute, far longer than a test's sessions.
  const ensemble = await startTestEnsemble({ relay: network.relay, settings: { syncLimit: 300 } });
  const { servers, hosts } = ensemble;

  /** Waits until all three serve. */
  async function roles(): Promise<{ leader: ZooKeeperServer; followers: ZooKeeperServer[] }> {
    for (; ; await sleep(POLL_MS)) {
      const modes = await Promise.all(servers.map((server) => server.mode()));
      const leader = servers[modes.indexOf('leader')];
      const followers = servers.filter((_, index) => modes[index] === 'follower');
      if (leader && followers.length === servers.length - 1) return { leader, followers };
    }
  }

  return {
    hosts,
    roles,
    killLeader: async () => (await roles()).leader.kill(),
    /** From the other servers. Its clients still reach it. */
    cutOff: (server: ZooKeeperServer) => network.isolate(servers.indexOf(server) + 1),
    /** The others leave it at once, and it hears nothing of that. */
    desert: (server: ZooKeeperServer) => network.desert(servers.indexOf(server) + 1),
    /** The leader last, as an operator would. `between` is awaited after each server is back. */
    async restartInTurn(between: () => Promise<void>) {
      const { leader, followers } = await roles();
      for (const server of [...followers, leader]) {
        await server.restart();
        await roles();
        await between();
      }
    },
    /** Undoes every fault. */
    async heal() {
      network.heal();
      await Promise.all(servers.map((server) => server.start()));
      await roles();
    },
    watches: async (chroot: string) =>
      (await Promise.all(servers.map(({ port }) => watchedPaths(port, chroot)))).flat(),
    async dispose() {
      await ensemble.dispose();
      await network.close();
    },
  };
}
