import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { makeToken } from '@/e2e/support/api-tokens';
import { createConfig } from '@/lib/sdk/config';
import { DEFAULT_CLUSTER_NAME } from '@/server/console/cluster-connections';
import { FILE_NAME, withBareServer, withChroot, withDashboard } from '../live/setup';
import type { Benchmark, Figure } from '../report';
import { inTurns, median, millisecondsOf } from '../sampling';
import { withServer } from '../server';

const BARE_SERVER = new URL('bare-server.ts', import.meta.url);

export const apiRead: Benchmark = () =>
  withServer((server) =>
    withChroot(server, ({ hosts, zk }) =>
      withDashboard(hosts, async ({ origin, dataDir }) => {
        const authorization = `Bearer ${await makeToken(dataDir)}`;
        const url = `${origin}/api/v1/clusters/${DEFAULT_CLUSTER_NAME}/config/${FILE_NAME}`;
        const figures: Figure[] = [];
        for (const keys of [5, 50, 1000]) {
          await createConfig(zk).put(FILE_NAME, sampleValues(keys));
          const compare = (bareOrigin: string) =>
            inTurns(keys < 1000 ? { rounds: 1000, warmUps: 1000 } : { rounds: 200, warmUps: 50 }, {
              api: () => timeRead(url, authorization, keys),
              bare: () => timeRead(bareOrigin, authorization, keys),
            });
          const { api, bare } = await withBareServer(hosts, FILE_NAME, compare, BARE_SERVER);
          figures.push({
            work: `Read a config file of ${keys} keys through the API`,
            unit: 'ms',
            value: median(api),
            baseline: { name: 'a bare Node server', value: median(bare) },
            target: { atMost: 2 },
          });
        }
        return figures;
      }),
    ),
  );

/** One key in five is a secret. */
function sampleValues(keys: number): Record<string, string> {
  const keyAt = (index: number) => `service${index}.${index % 5 === 0 ? 'password' : 'url'}`;
  return Object.fromEntries(Array.from({ length: keys }, (_, index) => [keyAt(index), `https://example.com/${index}`]));
}

/** Not `fetch`, whose own cost would hide part of the difference. */
async function timeRead(url: string, authorization: string, keys: number): Promise<number> {
  let body = '';
  const milliseconds = await millisecondsOf(async () => {
    body = await new Promise((resolve, reject) =>
      get(url, { headers: { authorization } }, (response) => resolve(text(response))).on('error', reject),
    );
  });
  if (Object.keys(JSON.parse(body).values ?? {}).length !== keys) throw new Error(`${url} answered ${body}`);
  return milliseconds;
}
