import { memoizeByObject } from '../../../live';
import type { RowGroup, SystemRow, SystemTable } from '../system-descriptor';
import type { RowState } from '../system-tables';
import { type PartitionHealth, partitionStatus } from './read-topic';
import type { TopicHealth } from './topic-health';
import type { TopicTotals } from './topic-totals';

/** A move that was asked for in `admin/reassign_partitions`, which is the only record of it before Kafka 2.4. */
export interface RequestedMove {
  topic: string;
  partition: number;
  replicas: readonly number[];
  path: string;
}

const STATES: Record<PartitionHealth | 'deleting', RowState> = {
  healthy: { text: { en: 'In sync', zh: '已同步' } },
  starting: { text: { en: 'Not started', zh: '尚未启动' } },
  deleting: { text: { en: 'Being deleted', zh: '正在删除' } },
  unknown: { text: { en: 'Unreadable', zh: '无法读取' }, tone: 'warn' },
  offline: { text: { en: 'Offline', zh: '离线' }, tone: 'danger' },
  belowMinInSync: { text: { en: 'Below the minimum in-sync', zh: '同步副本少于下限' }, tone: 'danger' },
  underReplicated: { text: { en: 'Under-replicated', zh: '副本不足' }, tone: 'warn' },
};
const WORST_FIRST = ['offline', 'belowMinInSync', 'underReplicated', 'unknown', 'starting'] as const;

const TOPIC = { id: 'topic', title: { en: 'Topic', zh: '主题' } };
const PARTITION = { id: 'partition', title: { en: 'Partition', zh: '分区' }, unit: 'id' } as const;
const REPLICAS = { id: 'replicas', title: { en: 'Replicas', zh: '副本' } };
const STATE = { id: 'state', title: { en: 'State', zh: '状态' } };

const listOf = (brokers: readonly number[]) => brokers.join(', ') || null;

export function kafkaTables({ topics, partitions }: TopicTotals, moves: readonly SystemRow[]): SystemTable[] {
  return [
    {
      id: 'partitions',
      title: { en: 'Partitions', zh: '分区' },
      columns: [
        TOPIC,
        PARTITION,
        { id: 'leader', title: { en: 'Leader', zh: 'Leader' }, unit: 'id' },
        REPLICAS,
        { id: 'inSync', title: { en: 'In sync', zh: '同步副本' } },
        STATE,
      ],
      rowCount: partitions,
      rows: () => topics.flatMap(partitionRows),
      rowGroups: () => topics.map(partitionGroup),
    },
    {
      id: 'topics',
      title: { en: 'Topics', zh: '主题' },
      columns: [
        TOPIC,
        { id: 'partitions', title: { en: 'Partitions', zh: '分区数' } },
        { id: 'replicationFactor', title: { en: 'Replication factor', zh: '副本数' } },
        { id: 'minInSync', title: { en: 'Own minimum in-sync', zh: '自身的同步副本下限' } },
        STATE,
      ],
      rowCount: topics.length,
      rows: () => topics.map(topicRow),
      rowGroups: () => topics.map(topicGroup),
    },
    {
      id: 'reassignments',
      title: { en: 'Reassignments', zh: '分区迁移' },
      columns: [
        TOPIC,
        PARTITION,
        { id: 'target', title: { en: 'Moving to', zh: '目标副本' } },
        { id: 'adding', title: { en: 'Adding', zh: '新增' } },
        { id: 'removing', title: { en: 'Removing', zh: '移除' } },
      ],
      rowCount: moves.length,
      rows: () => moves,
    },
  ];
}

export function reassignmentRows(topics: readonly TopicHealth[], requested: readonly RequestedMove[]): SystemRow[] {
  const asked = requested.map(({ topic, partition, replicas, path }) => ({
    key: `${topic}/${partition}`,
    path,
    cells: [topic, partition, listOf(replicas), null, null],
  }));
  const begun = topics
    .filter(({ moving }) => moving > 0)
    .flatMap(({ topic: { node, partitions } }) =>
      partitions
        .filter(({ adding, removing }) => adding.length + removing.length > 0)
        .map(({ id, replicas, adding, removing }) => {
          const target = replicas.filter((broker) => !removing.includes(broker));
          const cells = [node.name, id, listOf(target), listOf(adding), listOf(removing)];
          return { key: `${node.name}/${id}`, path: node.path, cells };
        }),
    );
  return [...new Map([...asked, ...begun].map((row) => [row.key, row])).values()];
}

const partitionGroup = memoizeByObject((health: TopicHealth): RowGroup => {
  const { topic, context, isBeingDeleted } = health;
  return {
    tones: () => topic.partitions.map((one) => stateOf(partitionStatus(one, context).health, isBeingDeleted).tone),
    rows: () => partitionRows(health),
  };
});

const topicGroup = memoizeByObject(
  (health: TopicHealth): RowGroup => ({ tones: () => [topicRow(health).tone], rows: () => [topicRow(health)] }),
);

function stateOf(health: PartitionHealth, isBeingDeleted: boolean): RowState {
  return STATES[isBeingDeleted ? 'deleting' : health];
}

function partitionRows({ topic, context, isBeingDeleted }: TopicHealth): SystemRow[] {
  const { name, path } = topic.node;
  return topic.partitions.map((partition) => {
    const { leader, inSync, health } = partitionStatus(partition, context);
    const { text, tone } = stateOf(health, isBeingDeleted);
    return {
      key: `${name}/${partition.id}`,
      path: partition.stateNode?.path ?? path,
      cells: [name, partition.id, leader, listOf(partition.replicas), listOf(inSync), text],
      tone,
    };
  });
}

const topicRow = memoizeByObject(({ topic, context, minInSync, isBeingDeleted }: TopicHealth): SystemRow => {
  const { node, partitions, unreadable } = topic;
  const healths = new Set(partitions.map((partition) => partitionStatus(partition, context).health));
  if (unreadable.length > 0) healths.add('unknown');
  const { text, tone } = stateOf(WORST_FIRST.find((one) => healths.has(one)) ?? 'healthy', isBeingDeleted);
  const [first] = partitions;
  const factor = first ? first.replicas.length - first.adding.length : null;
  const cells = [node.name, first ? partitions.length : null, factor, minInSync ?? null, text];
  return { key: node.name, path: node.path, cells, tone };
});
