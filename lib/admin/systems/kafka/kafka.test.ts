import { expect, onTestFinished } from 'vitest';
import { test } from '@/e2e/support/fixture';
import { createKafka, partitionState, startBroker } from '@/e2e/support/kafka-nodes';
import { digestUser, writeNodes } from '@/e2e/support/nodes';
import { follow } from '@/lib/live';
import { meaningOf } from '../system';
import { readSystems, systemsSource } from '../systems-source';

const ORDERS = [
  [1, 2, 3],
  [2, 3, 1],
];
const minInSync = (count) => JSON.stringify({ version: 1, config: { 'min.insync.replicas': String(count) } });

async function read(zk) {
  const [kafka] = await readSystems(zk);
  return {
    ...kafka,
    problemTexts: kafka.problems.map(({ kind, subject, detail }) => [kind, subject, detail?.en].join(' ').trim()),
    fact: (id) => kafka.facts.find((fact) => fact.id === id)?.value,
    rows: (id) =>
      kafka.tables
        .find((table) => table.id === id)
        .rows()
        .map(({ cells }) => cells.map((cell) => cell?.en ?? cell)),
  };
}

async function startCluster(zk, brokers, topics = { orders: ORDERS }) {
  await createKafka(zk, '/kafka', topics);
  for (const id of brokers) await startBroker(zk, '/kafka', id, { isController: id === brokers[0] });
}

test('a healthy cluster has its controller, brokers and partitions, and no problem', async ({ zk }) => {
  await startCluster(zk, [2, 1, 3, 10]);
  const kafka = await read(zk);
  expect(kafka).toMatchObject({ id: 'kafka:/kafka', leader: '2', isRunning: true, problems: [] });
  expect(kafka.members.map(({ name }) => name)).toEqual(['1', '2', '3', '10']);
  expect(kafka.members[0]).toMatchObject({ isUp: true, address: 'kafka-1:9092', sessions: [zk.session.id] });
  expect(kafka.rows('partitions')).toEqual([
    ['orders', 0, 1, '1, 2, 3', '1, 2, 3', 'In sync'],
    ['orders', 1, 2, '2, 3, 1', '2, 3, 1', 'In sync'],
  ]);
  expect(kafka.rows('topics')).toEqual([['orders', 2, 3, null, 'In sync']]);
});

test('a missing broker leaves partitions offline, below the minimum or under-replicated', async ({ zk }) => {
  await startCluster(zk, [1, 2], { orders: ORDERS, logs: [[3], [1]], payments: [[1, 3]] });
  await writeNodes(zk, '/kafka', {
    'brokers/topics/orders/partitions/0/state': partitionState(1, [1, 2]),
    'brokers/topics/logs/partitions/0/state': partitionState(-1, [3]),
    'config/topics/payments': minInSync(2),
  });
  const kafka = await read(zk);
  expect(kafka.problemTexts).toEqual([
    'missingBroker 3',
    'offlinePartitions logs 1 of 2',
    'belowMinInSync payments 1 of 1',
    'underReplicated orders 2 of 2',
    'underReplicated payments 1 of 1',
  ]);
  expect(kafka.fact('under_replicated_partitions')).toBe(3);
  expect(kafka.members.at(-1)).toMatchObject({ name: '3', isUp: false, sessions: [] });
});

test('the states that the last broker left behind are not believed', async ({ zk }) => {
  await startCluster(zk, [], { orders: [[1], [1]] });
  const kafka = await read(zk);
  expect(kafka).toMatchObject({ leader: null, isRunning: false });
  expect(kafka.problemTexts).toEqual(['noController', 'missingBroker 1', 'offlinePartitions orders 2 of 2']);
});

test('the minimum of a topic beats that of its leader, which beats that of all brokers', async ({ zk }) => {
  await startCluster(zk, [1, 2], { byDefault: [[1]], byLeader: [[2]], own: [[1]] });
  await writeNodes(zk, '/kafka/config', {
    'brokers/<default>': minInSync(2),
    'brokers/2': minInSync(1),
    'topics/own': minInSync(1),
  });
  expect((await read(zk)).problemTexts).toEqual(['belowMinInSync byDefault 1 of 1']);
});

test('a reassignment, a new topic and one that is being deleted are no problem', async ({ zk }) => {
  await startCluster(zk, [1, 2, 3], { orders: [[1, 2], [2]], old: [[1]] });
  const moving = {
    version: 3,
    partitions: { 0: [3, 1, 2], 1: [2] },
    adding_replicas: { 0: [3] },
    removing_replicas: { 0: [2] },
  };
  await writeNodes(zk, '/kafka', {
    'brokers/topics/orders': JSON.stringify(moving),
    'admin/reassign_partitions': '{"version":1,"partitions":[{"topic":"orders","partition":1,"replicas":[3]}]}',
    'brokers/topics/new': '{"version":1,"partitions":{"0":[1]}}',
    'brokers/topics/old/partitions/0/state': partitionState(-1, [1]),
    'admin/delete_topics/old': '',
  });
  const kafka = await read(zk);
  expect(kafka.problems).toEqual([]);
  expect(kafka.rows('topics').map((row) => row.at(-1))).toEqual(['Not started', 'Being deleted', 'In sync']);
  expect(kafka.rows('reassignments')).toEqual([
    ['orders', 1, '3', null, null],
    ['orders', 0, '3, 1', '3', '2'],
  ]);
});

test('no broker is called missing once a KRaft controller has taken over', async ({ zk }) => {
  await startCluster(zk, []);
  await writeNodes(zk, '/kafka', { controller: '{"version":2,"brokerid":3000,"kraftControllerEpoch":4}' });
  const kafka = await read(zk);
  expect(kafka).toMatchObject({ leader: '3000', problems: [] });
  expect(kafka.fact('kraft').en).toContain('KRaft');
});

test('what cannot be read hides nothing else, and nothing is concluded from it', async ({ zk, connect }) => {
  const { auth, acl } = digestUser('kafka');
  await startCluster(zk, [1, 2], { orders: ORDERS, garbled: [[1]], half: [[1], [1]] });
  await writeNodes(zk, '/kafka/brokers/topics', {
    garbled: Buffer.from([0xff, 0]),
    'half/partitions/0/state': '{"leader":',
  });
  await (await connect({ auth })).setAcl('/kafka/controller', acl);
  const kafka = await read(zk);
  expect(kafka.leader).toBeUndefined();
  expect(kafka.problemTexts).toEqual([
    'missingBroker 3',
    'underReplicated orders 2 of 2',
    'deniedEntry /kafka/controller',
    'unreadableEntry /kafka/brokers/topics/garbled',
    'unreadableEntry /kafka/brokers/topics/half/partitions/0/state',
  ]);
});

test('at the root, it claims only the znodes that Kafka writes', async ({ zk }) => {
  await createKafka(zk, '', {});
  const kafka = await read(zk);
  const claimed = (path) => meaningOf(kafka, path) !== undefined;
  expect(['/controller', '/brokers/topics/a/partitions/0/state', '/config/users/alice'].filter(claimed)).toHaveLength(
    3,
  );
  expect(['/config', '/config/billing', '/admin/password', '/cluster/name', '/app'].filter(claimed)).toEqual([]);
});

test('a cluster that is followed through many changes is the same as one that is read anew', async ({
  zk,
  connect,
}) => {
  await startCluster(zk, [1, 2, 3], { a: ORDERS, b: ORDERS, c: [[3]] });
  const summaryOf = ({ problems, facts, members, tables }) => ({
    problems,
    facts,
    members,
    tables: tables.map(({ rows }) => rows()),
  });
  let followed;
  const onState = ([kafka]) => (followed = summaryOf(kafka));
  onTestFinished(follow(systemsSource(await connect()), { onState, onError: onState }));

  const changes = [
    { 'brokers/topics/a/partitions/0/state': partitionState(1, [1]) },
    { 'brokers/topics/b/partitions/1/state': partitionState(-1, [2]) },
    { 'brokers/topics/a/partitions/1/state': 'garbled' },
    { 'config/topics/a': minInSync(2) },
    { 'brokers/topics/a10': '{"partitions":{"0":[1]}}', 'brokers/topics/a9': '{"partitions":{"0":[2]}}' },
    { 'brokers/topics/c': '{"partitions":{"0":[4]}}' },
    { 'brokers/topics/a/partitions/0/state': partitionState(1, [1, 2, 3]) },
    { 'brokers/topics/c': '{"partitions":{"0":[3]}}' },
    { 'brokers/topics/b/partitions/1/state': partitionState(2, [1, 2, 3]) },
    { 'brokers/topics/a/partitions/1/state': partitionState(2, [1, 2, 3]) },
  ];
  for (const change of changes) {
    await writeNodes(zk, '/kafka', change);
    await expect.poll(() => followed).toEqual(summaryOf(await read(zk)));
  }
  expect(followed.problems).toEqual([]);
});
