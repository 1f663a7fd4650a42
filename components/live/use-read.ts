import { skipToken, useQuery } from '@tanstack/react-query';
import type { Outcome } from '@/lib/model/outcome';
import type { QueryInput, QueryName } from '@/server/actions/use-case-types';
import { runQuery } from './call-api';
import { useInstant } from './instant';
import type { LiveResult } from './use-live';

const RETRY_MS = 2000;
const IMMUTABLE_QUERIES: ReadonlySet<QueryName> = new Set(['config.release']);

/** A one-off read, in the shape of a live one. It is tried again while the dashboard or ZooKeeper is unreachable. */
export function useRead<Name extends QueryName>(
  query: Name,
  input: QueryInput<Name> | undefined,
  otherCluster?: string,
) {
  const at = useInstant();
  const { data: outcome } = useQuery({
    queryKey: ['query', query, input, otherCluster, at],
    queryFn: input === undefined ? skipToken : ({ signal }) => runQuery(query, input, signal, otherCluster, at),
    refetchInterval: retryIfUnavailable,
    // Most are previews. The user must not confirm a cached one, and reading one again may walk a whole subtree.
    ...(!IMMUTABLE_QUERIES.has(query) && { gcTime: 0 }),
    refetchOnWindowFocus: false,
  });
  return liveResultOf(outcome);
}

/** A query's `refetchInterval`. */
export function retryIfUnavailable({ state }: { state: { data: Outcome<unknown> | undefined } }): number | false {
  return state.data?.status === 'unavailable' ? RETRY_MS : false;
}

/** `runQuery`, at the instant that is shown here. */
export function useRunQuery() {
  const at = useInstant();
  return <Name extends QueryName>(query: Name, input: QueryInput<Name>) => runQuery(query, input, null, undefined, at);
}

/** The result is loading while there is no outcome. */
export function liveResultOf<Value>(outcome: Outcome<Value> | undefined): LiveResult<Value> {
  return {
    data: outcome?.status === 'ok' ? outcome.value : undefined,
    error: outcome?.status === 'ok' ? undefined : outcome?.error,
    staleSince: undefined,
  };
}
