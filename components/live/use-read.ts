import { skipToken, useQuery } from '@tanstack/react-query';
import type { Outcome } from '@/lib/model/outcome';
import type { QueryInput, QueryName, QueryOutput } from '@/server/actions/types';
import { callHandler } from './call-handler';
import type { Live } from './live';
import { callQuery } from './page-cluster';

/** Reads once. It never throws. */
export async function read<Name extends QueryName>(
  query: Name,
  input: QueryInput<Name>,
  signal: AbortSignal | null = null,
  otherCluster?: string,
): Promise<Outcome<QueryOutput<Name>>> {
  return callHandler('read', callQuery(query, input, otherCluster), { signal });
}

const RETRY_MS = 2000;
const UNCHANGING: ReadonlySet<QueryName> = new Set(['config.release']);

/** A one-off read, in the shape of a live one. It is tried again while it fails for want of a link. */
export function useRead<Name extends QueryName>(
  query: Name,
  input: QueryInput<Name> | undefined,
  otherCluster?: string,
) {
  const { data: outcome } = useQuery({
    queryKey: ['query', query, input, otherCluster],
    queryFn: input === undefined ? skipToken : ({ signal }) => read(query, input, signal, otherCluster),
    refetchInterval: ({ state }) => (state.data?.status === 'unavailable' ? RETRY_MS : false),
    // Most are previews: an old one would invite a go-ahead, and a new one may walk a whole subtree.
    ...(!UNCHANGING.has(query) && { gcTime: 0 }),
    refetchOnWindowFocus: false,
  });
  const live: Live<QueryOutput<Name>> = {
    data: outcome?.status === 'ok' ? outcome.value : undefined,
    problem: outcome?.status === 'ok' ? undefined : outcome?.problem,
    staleSince: undefined,
  };
  return live;
}
