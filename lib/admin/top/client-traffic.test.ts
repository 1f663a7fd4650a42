import { expect, test } from 'vitest';
import { parseDirs, parseTopLevelWrites } from '../ensemble/parse-four-letter-words';
import { clientTraffic } from './client-traffic';

const client = (id, since, received, operation = 'PING') => ({ id, address: `c:${since}`, since, received, operation });
const series = (address, isSteady, ...lists) => ({
  ...{ address, isSteady },
  readings: lists.map((clients, index) => ({ at: 1000 * index, clients })),
});

test('a session that moves is added up over its servers, and is shown where it is now', () => {
  const left = series('a', true, [client('0x1', 1, 100)], [client('0x1', 1, 110, 'SETD')], []);
  const joined = series('b', true, [], [], [client('0x1', 2, 30)]);
  expect(clientTraffic([joined, left])).toMatchObject([
    { session: '0x1', server: 'b', address: 'c:2', packetsPerSecond: 20, wasWriting: true },
  ]);
});

test('behind a load balancer, a connection’s whole past is not taken for recent traffic', () => {
  const balanced = series('lb', false, [client('0x1', 1, 10)], [client('0x2', 2, 1e6)], [client('0x1', 1, 14)]);
  expect(clientTraffic([balanced])).toMatchObject([{ session: '0x1', packetsPerSecond: 2 }]);
});

test('the sizes of the folders and the writes by top-level node are read in each of their forms', () => {
  const logBytesIn = (version) => parseDirs('datadir_size: 1\nlogdir_size: 2\n', version).logBytes;
  expect(['3.5.10', '3.8.3', '3.8.4', '3.9.1', '3.9.2', '3.9.10'].map(logBytesIn)).toEqual([1, 1, 2, 1, 2, 2]);
  const mntr = 'zk_sum_a_b_write_per_namespace\t9\nzk_write_per_namespace_count{key="c"}\t1.2E7\n';
  expect(Object.fromEntries(parseTopLevelWrites(mntr))).toEqual({
    a_b: { writes: 0, bytes: 9 },
    c: { writes: 12e6, bytes: 0 },
  });
});
