import { skipToken, useQueries } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { TopicInput, TopicName, TopicState } from '@/server/actions/use-case-types';
import { useInstant } from './instant';
import { type CachedTopic, topicKey } from './live-client';
import { useDashboardClient } from './live-provider';

const dataOf = <Data>(results: { data: Data }[]) => results.map(({ data }) => data);

/** Subscribes to `topic` once for each input, and returns what the cache holds for each. */
export function useCachedTopics<Name extends TopicName>(topic: Name, inputs: readonly TopicInput<Name>[]) {
  const { live } = useDashboardClient();
  const at = useInstant();
  const serializedInputs = JSON.stringify(inputs);

  useEffect(() => {
    const unsubscribes = (JSON.parse(serializedInputs) as unknown[]).map((input) => live.subscribe(topic, input, at));
    return () => {
      for (const unsubscribe of unsubscribes) unsubscribe();
    };
  }, [live, topic, serializedInputs, at]);

  return useQueries({
    queries: inputs.map((input) => ({ queryKey: topicKey(topic, input, at), queryFn: skipToken })),
    combine: dataOf,
  }) as (CachedTopic<TopicState<Name>> | undefined)[];
}
