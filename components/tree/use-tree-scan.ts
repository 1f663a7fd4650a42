import { useState } from 'react';
import { useLive } from '@/components/live';
import type { ErrorInfo } from '@/lib/model/errors';
import type { TopicInput, TopicState } from '@/server/actions/use-case-types';

type ScanTopic = 'tree.search' | 'tree.usage' | 'top.sample';

export interface ScanControl<Result> {
  result: Result | undefined;
  error: ErrorInfo | undefined;
  phase: 'running' | 'stopped' | 'done' | 'failed';
  setStopped(stopped: boolean): void;
}

/** Names one scan to the dashboard. Not `crypto.randomUUID`, which a page on plain HTTP lacks. */
export function newScanId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}

/**
 * Follows one scan until it ends or is stopped, and then keeps its last state without a subscription, so that no
 * reconnect can start it again. For another scan, give the component another key.
 */
export function useTreeScan<Name extends ScanTopic>(
  topic: Name,
  input: TopicInput<Name>,
): ScanControl<NonNullable<TopicState<Name>['result']>> {
  const [last, setLast] = useState<TopicState<Name>>();
  const [stopped, setStopped] = useState(false);
  const live = useLive(topic, stopped || last?.ended ? undefined : input);
  if (live.data && live.data !== last) setLast(live.data);

  const result = last?.result ?? undefined;
  if (last?.ended) return { result, error: last.error, phase: last.error ? 'failed' : 'done', setStopped };
  return { result, error: live.error, phase: stopped ? 'stopped' : 'running', setStopped };
}
