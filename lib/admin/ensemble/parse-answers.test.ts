import { expect, test } from 'vitest';
import { parseEnsembleMembers } from './parse-ensemble-config';
import {
  parseCommandRefusal,
  parseCons,
  parseDirs,
  parseDump,
  parseMntr,
  parseSrvr,
  parseTopLevelWrites,
  parseWchp,
} from './parse-four-letter-words';
import { lagBehind } from './quorum';
import { latencyBetween } from './recent-latency';

const SRVR = `Zookeeper version: 3.8.0-x, built on 2024-12-29 17:54 UTC
Latency min/avg/max: 0/5.0E-4/46
Received: 68
Connections: 3
Outstanding: 0
Zxid: 0x10000001a
Mode: leader
Node count: 25
`;
const CONS = ` /[0:0:0:0:0:0:0:1]:52226[1](queued=0,sid=0xff0000e9a5800001,lop=GETC,est=1700000000000,to=10000)
 /192.0.2.9:52280[0](queued=0,recved=1,sent=0)
`;
const DUMP = 'Sessions with Ephemerals (2):\n0x1:\n\t/a b\n0x12:\n\t/c\nConnections dump:\n\tip: /x sessionId: 0x1\n';
const MEMBERS = `server.1=a:2888:3888:participant;0.0.0.0:2181
server.2=[2001:db8::2]:2888:3888|b:2888:3888:observer;[0:0:0:0:0:0:0:0]:2182
server.3=c:2888:3888:participant
version=0`;

test('answers are read with their 64-bit ids, exponents and IPv6 addresses', () => {
  expect(parseSrvr(SRVR)).toMatchObject({ role: 'leader', version: '3.8.0', averageLatency: 0.0005, nodes: 25 });
  expect(parseSrvr('HTTP/1.1 400 Bad Request')).toBeUndefined();
  expect(parseCons(CONS)).toEqual([
    {
      id: '0xff0000e9a5800001',
      address: '[0:0:0:0:0:0:0:1]:52226',
      since: 1700000000000,
      timeout: 10000,
      received: null,
      operation: 'GETC',
    },
  ]);
  expect([parseDump(DUMP, '0x1'), parseDump(DUMP, '0x2'), parseDump('', '0x1')]).toEqual([['/a b'], [], undefined]);
  expect(parseEnsembleMembers(MEMBERS)).toEqual([
    { id: 1, host: 'a', votes: true, client: 'a:2181' },
    { id: 2, host: '[2001:db8::2]', votes: false, client: '[2001:db8::2]:2182' },
    { id: 3, host: 'c', votes: true, client: null },
  ]);
  expect(parseEnsembleMembers(`${MEMBERS}\ngroup.1=1:3\nweight.1=5`).filter(({ votes }) => votes)).toEqual([]);
});

test('no mangled answer makes a parser throw, or give a number that is none', () => {
  let seed = 20_260_101;
  const random = (below) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % below;
  };
  const texts = [SRVR, CONS, DUMP, MEMBERS, 'zk_watch_count\t4\nzk_cnt_readlatency\t9\n', '/a\n\t0x1\n'];
  texts.push('datadir_size: 4\nlogdir_size: 9\n', 'zk_sum_a_write_per_namespace\t9\n');
  const noise = ['', '\n', '\t', '\0', ': ', '=', '0x', '-', 'E99', 'NaN', '__proto__', '\ud800', '9'.repeat(400)];
  for (let round = 0; round < 3000; round++) {
    let text = texts[random(texts.length)];
    for (let edits = random(6); edits >= 0; edits--) {
      const at = random(text.length + 1);
      text = text.slice(0, at) + noise[random(noise.length)] + text.slice(at + random(8));
    }
    const parsed = [parseSrvr, parseMntr, parseCons, parseWchp, parseEnsembleMembers, parseCommandRefusal].map(
      (parse) => parse(text),
    );
    const sizes = [parseDirs(text, '3.8.0'), ...parseTopLevelWrites(text)];
    JSON.stringify([parsed, sizes, parseDump(text, '0x1'), lagBehind('0x1', parsed[0]?.zxid ?? null)], (_, value) => {
      if (typeof value === 'number') expect(Number.isFinite(value), text).toBe(true);
      return value;
    });
  }
});

test('recent latency is not the average since the start, and is unknown where rounding would decide it', () => {
  const reading = (received, averageLatency, mntr) => ({ srvr: { received, averageLatency, maxLatency: 500 }, mntr });
  expect(latencyBetween(reading(900, 1), reading(1000, 10.9)).recent).toBeCloseTo(100);
  expect(latencyBetween(reading(1e9, 1), reading(1e9 + 100, 1.0001)).recent).toBeNull();
  expect(latencyBetween(undefined, reading(1000, 1)).recent).toBeNull();
  const counted = [
    reading(1, 1, { requests: 10, totalLatency: 10 }),
    reading(2, 1, { requests: 14, totalLatency: 90 }),
  ];
  expect(latencyBetween(...counted)).toMatchObject({ recent: 20, estimated: false });
});
