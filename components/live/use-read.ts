import { skipToken, useQuery } from '@tanstack/react-query';
import type { Outcome } from '@/lib/model/outcome';
import type { QueryInput, QueryName } from '@/server/actions/use-case-types';
import { runQuery } from './call-api';
import type { LiveResult } from './use-live';

const RETRY_MS = 2000;
const IMMUTABLE_QUERIES: ReadonlySet<QueryName> = new Set(['config.release']);

/** A one-off read, in the shape of a live one. It is tried again while the dashboard or ZooKeeper is unreachable. */
export function useRead<Name extends QueryName>(
  query: Name,
  input: QueryInput<Name> | undefined,
  otherCluster?: string,
) {
  const { data: outcome } = useQuery({
    queryKey: ['query', query, input, otherCluster],
    queryFn: input === undefined ? skipToken : ({ signal }) => runQuery(query, input, signal, otherCluster),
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

/** The result is loading while there is no outcome. */
export function liveResultOf<Value>(outcome: Outcome<Value> | undefined): LiveResult<Value> {
  return {
    data: outcome?.status === 'ok' ? outcome.value : undefined,
    error: outcome?.status === 'ok' ? undefined : outcome?.error,
    staleSince: undefined,
  };
}
