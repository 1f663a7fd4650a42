import { hashKey } from '@tanstack/react-query';
import { useState } from 'react';
import { statusOf } from '@/lib/model/errors';
import type { TopicInput, TopicName } from '@/server/actions/use-case-types';
import { useInstant } from './instant';
import { useConnections, useLostConnection } from './use-connections';
import { useLive } from './use-live';

/**
 * Follows a topic whose input changes as the user types or scrolls. The result stays with the last input until the
 * next has been answered, so nothing flickers, and `input` says which one that is. Only one answer is awaited at a
 * time, so a slow link skips the inputs in between.
 */
export function useLiveWindow<Name extends TopicName>(topic: Name, input: TopicInput<Name>) {
  const { zookeeper } = useConnections();
  const lostConnection = useLostConnection();
  const isPast = useInstant() !== undefined;
  const [{ shown, asked }, setInputs] = useState({ shown: input, asked: input });
  const [live, next] = [useLive(topic, shown), useLive(topic, asked)];

  // Only what the page lacks is asked for in this way, since another replica's last state could be an older one.
  const needsLastKnown = !isPast && zookeeper.up === false && !(live.data !== undefined && isSame(shown, input));
  const wanted = needsLastKnown ? { ...input, lastKnown: true } : input;
  const hasFailed = next.error !== undefined && !lostConnection && statusOf(next.error) !== 'unavailable';
  const isAnswered = hasFailed || (next.data !== undefined && !next.isCatchingUp);
  if (shown !== asked && isAnswered) setInputs({ shown: asked, asked });
  else if (!isSame(asked, wanted) && (shown === asked || lostConnection)) setInputs({ shown, asked: wanted });
  return { ...live, input: shown };
}

function isSame(one: unknown, other: unknown): boolean {
  return one === other || hashKey([one]) === hashKey([other]);
}
