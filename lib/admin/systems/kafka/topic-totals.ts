/** Sums up the health of all topics. A change to one partition costs the work for its topic alone. */
import { diffLists, Pacer, sortedIndexOf, updateSorted } from '../../../live';
import { compareNames } from '../../../model/tree/natural-order';
import type { NodeFields, SystemNode } from '../system-node';
import {
  type ClusterContext,
  isUnreadableConfig,
  minInSyncIn,
  PARTITION_PROBLEMS,
  type TopicHealth,
  topicHealth,
} from './topic-health';

export interface TopicTotals {
  nodes: readonly SystemNode[];
  /** In the order of `nodes`. */
  topics: readonly TopicHealth[];
  partitions: number;
  counts: TopicHealth['counts'];
  /** How many topics each broker holds a part of. It may be 0. */
  topicsByBroker: ReadonlyMap<number, number>;
  /** The topics that have a problem, a reassignment or an unreadable znode, by name. */
  notable: readonly TopicHealth[];
  unreadableConfigs: readonly SystemNode[];
}

type HealthReader = (node: SystemNode) => TopicHealth;

/** By the fields of `brokers/topics`, which stay the same object until a topic is created or deleted. */
const lastTotals = new WeakMap<NodeFields, { dependsOn: unknown[]; totals: TopicTotals }>();

export async function sumUpTopics(root: SystemNode, cluster: ClusterContext): Promise<TopicTotals> {
  const [folder, configs, deletions] = ['brokers/topics', 'config/topics', 'admin/delete_topics'].map((path) =>
    root.get(path),
  );
  const dependsOn = [cluster.key, configs, deletions];
  const last = folder && lastTotals.get(folder.fields);
  const before = last?.dependsOn.every((value, index) => value === dependsOn[index]) ? last.totals : noTopics(configs);
  const totals = await withTopics(before, folder?.children ?? [], (node) =>
    topicHealth(node, cluster, {
      minInSync: minInSyncIn(configs?.child(node.name)),
      isBeingDeleted: deletions?.child(node.name) !== undefined,
    }),
  );
  if (folder) lastTotals.set(folder.fields, { dependsOn, totals });
  return totals;
}

function noTopics(configs: SystemNode | undefined): TopicTotals {
  return {
    nodes: [],
    topics: [],
    partitions: 0,
    counts: { offlinePartitions: 0, belowMinInSync: 0, underReplicated: 0 },
    topicsByBroker: new Map(),
    notable: [],
    unreadableConfigs: configs?.children.filter(isUnreadableConfig) ?? [],
  };
}

async function withTopics(
  before: TopicTotals,
  nodes: readonly SystemNode[],
  healthOf: HealthReader,
): Promise<TopicTotals> {
  const [counts, topicsByBroker] = [{ ...before.counts }, new Map(before.topicsByBroker)];
  let { partitions } = before;
  function count(health: TopicHealth, sign: 1 | -1): TopicHealth {
    partitions += sign * health.topic.partitions.length;
    for (const kind of PARTITION_PROBLEMS) counts[kind] += sign * health.counts[kind];
    for (const broker of health.topic.brokers) topicsByBroker.set(broker, (topicsByBroker.get(broker) ?? 0) + sign);
    return health;
  }

  const change = diffLists(before.nodes, nodes);
  const removed = change.removed.map((node) =>
    count(before.topics[sortedIndexOf(before.nodes, node, byName)] as TopicHealth, -1),
  );
  const added: TopicHealth[] = [];
  await new Pacer().each(change.added, (node) => added.push(count(healthOf(node), 1)));
  const topics = updateSorted(before.topics, { removed, added }, byTopicName);
  const notable = updateSorted(before.notable, { removed, added: added.filter(isNotable) }, byTopicName);
  return { ...before, nodes, topics, partitions, counts, topicsByBroker, notable };
}

const byName = (a: SystemNode, b: SystemNode) => compareNames(a.name, b.name);
const byTopicName = (a: TopicHealth, b: TopicHealth) => byName(a.topic.node, b.topic.node);

function isNotable({ counts, moving, topic }: TopicHealth): boolean {
  return moving + topic.unreadable.length > 0 || PARTITION_PROBLEMS.some((kind) => counts[kind] > 0);
}
