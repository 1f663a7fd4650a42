import { useMemo } from 'react';
import type { Link } from '@/lib/model/status';
import type { TopicInput, TopicName, TopicState } from '@/server/actions/types';
import type { Live } from './live';
import { type CachedTopic, SESSIONLESS } from './live-client';
import { useCachedTopics } from './use-cached-topics';
import { useBrokenLink, useLinks } from './use-links';

/** Follows a topic while the component is mounted. Without an input it follows nothing and stays loading. */
export function useLive<Name extends TopicName>(topic: Name, input: TopicInput<Name> | undefined) {
  const [cached] = useCachedTopics(topic, input === undefined ? [] : [input]);
  const { dashboard } = useLinks();
  const firstBroken = useBrokenLink();
  const brokenLink = dashboard.up !== false && SESSIONLESS.has(topic) ? undefined : firstBroken;
  return useMemo(() => toLive(cached, brokenLink), [cached, brokenLink]);
}

export function useLiveMany<Name extends TopicName>(topic: Name, inputs: readonly TopicInput<Name>[]) {
  const cached = useCachedTopics(topic, inputs);
  const brokenLink = useBrokenLink();
  return useMemo(() => cached.map((one) => toLive<TopicState<Name>>(one, brokenLink)), [cached, brokenLink]);
}

function toLive<State>(cached: CachedTopic<State> = {}, brokenLink: Link | undefined): Live<State> {
  const { data, frozenAt = Number.POSITIVE_INFINITY } = cached;
  const problem = brokenLink?.problem ?? cached.problem;
  const isStale = data !== undefined && problem !== undefined;
  const staleSince = isStale ? Math.min(frozenAt, brokenLink?.since ?? frozenAt) : undefined;
  return { data, problem, staleSince, isCatchingUp: !problem && cached.frozenAt !== undefined };
}
