import { useMemo } from 'react';
import type { ConnectionStatus } from '@/lib/model/cluster-status';
import type { ErrorInfo } from '@/lib/model/errors';
import type { TopicInput, TopicName, TopicState } from '@/server/actions/use-case-types';
import { useInstant } from './instant';
import { type CachedTopic, TOPICS_WITHOUT_ZOOKEEPER } from './live-client';
import { useCachedTopics } from './use-cached-topics';
import { useConnections, useLostConnection } from './use-connections';

/** A view of something that changes. With neither data nor an error, it is loading. */
export interface LiveResult<State> {
  /** It is kept through an outage. */
  data: State | undefined;
  /** Why there is no data, or why it is stale. */
  error: ErrorInfo | undefined;
  /** When the data was last known to be current; undefined while it is. */
  staleSince: number | undefined;
  /** The data is from an earlier subscription, and the present state is on its way. */
  isCatchingUp?: boolean;
}

/** Follows a topic while the component is mounted. Without an input it follows nothing and stays loading. */
export function useLive<Name extends TopicName>(topic: Name, input: TopicInput<Name> | undefined) {
  const [cached] = useCachedTopics(topic, input === undefined ? [] : [input]);
  const { dashboard } = useConnections();
  const firstLost = useLostConnection();
  const lostConnection = dashboard.up !== false && TOPICS_WITHOUT_ZOOKEEPER.has(topic) ? undefined : firstLost;
  const isPast = useInstant() !== undefined;
  return useMemo(() => toLiveResult(cached, lostConnection, isPast), [cached, lostConnection, isPast]);
}

export function useLiveMany<Name extends TopicName>(topic: Name, inputs: readonly TopicInput<Name>[]) {
  const cached = useCachedTopics(topic, inputs);
  const lostConnection = useLostConnection();
  const isPast = useInstant() !== undefined;
  return useMemo(
    () => cached.map((one) => toLiveResult<TopicState<Name>>(one, lostConnection, isPast)),
    [cached, lostConnection, isPast],
  );
}

function toLiveResult<State>(
  cached: CachedTopic<State> = {},
  lostConnection: ConnectionStatus | undefined,
  isPast: boolean,
): LiveResult<State> {
  const { data, staleSince: lastFrameAt = Number.POSITIVE_INFINITY } = cached;
  // The past does not go out of date.
  if (isPast && data !== undefined) return { data, error: undefined, staleSince: undefined };
  const error = lostConnection?.error ?? cached.error;
  const isStale = data !== undefined && error !== undefined;
  const staleSince = isStale ? Math.min(lastFrameAt, lostConnection?.since ?? lastFrameAt) : undefined;
  return { data, error, staleSince, isCatchingUp: !error && cached.staleSince !== undefined };
}
