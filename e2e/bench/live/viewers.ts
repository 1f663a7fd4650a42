/** One write to a config file, until each of 1,000 sockets has the new value. */
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Socket } from 'socket.io-client';
import { openSocket, view } from '@/e2e/support/dashboard-client';
import { fourLetterWord } from '@/e2e/support/zookeeper';
import type { ConfigFile } from '@/lib/model/config/document';
import { parseMntr } from '@/lib/model/ensemble/answers';
import type { Connection } from '@/lib/zk';
import type { Benchmark, Figure } from '../figure';
import { inTurns, quantile } from '../sampling';
import { withServer } from '../server';
import { FILE, withArea, withBareServer, withDashboard, writeFile } from './stage';

const VIEWERS = 1000;
const JOINING_AT_ONCE = 50;
const BARE_NODE = '/bare';

/** Opens a socket, which reports each value that it is brought. */
type Join = (onValue: (value: string | undefined) => void) => Socket;

class Crowd {
  readonly #sockets: Socket[] = [];
  #onValue: Parameters<Join>[0] = () => {};

  constructor(private readonly join: Join) {}

  async growTo(size: number): Promise<void> {
    while (this.#sockets.length < size) {
      const count = Math.min(size - this.#sockets.length, JOINING_AT_ONCE);
      const arrivals = this.#arrivals('initial', count);
      this.#sockets.push(...Array.from({ length: count }, () => this.join((value) => this.#onValue(value))));
      await arrivals;
    }
  }

  /** How long each socket waited for a new value, from the moment that the write was sent. */
  async timeWrite(zk: Connection, path: string): Promise<number[]> {
    await sleep(150);
    const value = randomUUID();
    const arrivals = this.#arrivals(value, this.#sockets.length);
    const sent = performance.now();
    await zk.setData(path, Buffer.from(value));
    return (await arrivals).map((at) => at - sent);
  }

  disperse(): void {
    for (const socket of this.#sockets) socket.disconnect();
  }

  #arrivals(expected: string, count: number): Promise<number[]> {
    const times: number[] = [];
    return new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error(`${times.length} of ${count} viewers were served`)), 30_000).unref();
      this.#onValue = (value) => {
        if (value !== expected) reject(new Error(`A viewer got ${value} in place of ${expected}`));
        else if (times.push(performance.now()) === count) resolve(times);
      };
    });
  }
}

export const viewers: Benchmark = () =>
  withServer((server) =>
    withArea(server, async ({ hosts, zk }) => {
      const key = await writeFile(zk);
      await zk.create(BARE_NODE, Buffer.from('initial'));
      const countWatches = async () => parseMntr(await fourLetterWord(server.port, 'mntr'))?.watches ?? Number.NaN;

      return withDashboard(hosts, async (dashboard) => {
        const own = new Crowd(fileViewer(dashboard.origin, await dashboard.signIn()));
        await own.growTo(1);
        // The dashboard's own watches are by then all in place.
        await sleep(2000);
        const withOne = await countWatches();
        await own.growTo(VIEWERS);
        const withAll = await countWatches();

        const delays = await withBareServer(hosts, BARE_NODE, async (origin) => {
          const bare = new Crowd((onValue) => openSocket(origin, {}).on('value', (value) => value && onValue(value)));
          await bare.growTo(VIEWERS);
          const contenders = { own: () => own.timeWrite(zk, key), bare: () => bare.timeWrite(zk, BARE_NODE) };
          return inTurns({ rounds: 40, warmUps: 5 }, contenders).finally(() => bare.disperse());
        }).finally(() => own.disperse());

        const delivery = (name: string, fraction: number): Figure => ({
          work: `A write until 1,000 viewers have it (${name})`,
          unit: 'ms',
          value: quantile(delays.own.flat(), fraction),
          baseline: { name: 'a bare socket.io broadcast', value: quantile(delays.bare.flat(), fraction) },
        });
        return [
          {
            work: 'ZooKeeper watches with 1,000 viewers of a config file',
            unit: '',
            value: withAll,
            baseline: { name: 'one viewer', value: withOne },
            target: { atMost: 1 },
          },
          delivery('median', 0.5),
          { ...delivery('p99', 0.99), target: { atMost: 2 } },
        ];
      });
    }),
  );

function fileViewer(origin: string, cookie: string): Join {
  return (onValue) => {
    const socket = openSocket(origin, { cookie });
    view<ConfigFile>(socket, 'config.file', { path: FILE }, (outcome) =>
      onValue(outcome.status === 'ok' ? outcome.value.entries[0]?.value : outcome.problem.code),
    );
    return socket;
  };
}
