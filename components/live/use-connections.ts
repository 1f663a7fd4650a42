import { notifyManager, type QueryKey, QueryObserver, skipToken, useQueryClient } from '@tanstack/react-query';
import { useEffect, useMemo, useSyncExternalStore } from 'react';
import type { ClusterStatus, ConnectionStatus } from '@/lib/model/cluster-status';
import { useInstant } from './instant';
import { type CachedTopic, DASHBOARD_CONNECTION_KEY, topicKey } from './live-client';
import { useDashboardClient } from './live-provider';

export interface ConnectionStatuses {
  dashboard: ConnectionStatus;
  /** Unknown while the dashboard cannot be reached. */
  zookeeper: ConnectionStatus;
  cluster: Omit<ClusterStatus, 'connection'> | undefined;
}

const UNKNOWN: ConnectionStatus = { up: undefined, since: 0 };
const CLUSTER_STATUS_KEY = topicKey('cluster.status', {});

export function useConnections(): ConnectionStatuses {
  const { live } = useDashboardClient();
  useEffect(() => live.subscribe('cluster.status', {}), [live]);
  const dashboard = useCached<ConnectionStatus>(DASHBOARD_CONNECTION_KEY) ?? UNKNOWN;
  const status = useCached<CachedTopic<ClusterStatus>>(CLUSTER_STATUS_KEY);
  const zookeeper = status?.staleSince === undefined ? status?.data?.connection : undefined;
  return { dashboard, zookeeper: zookeeper ?? UNKNOWN, cluster: status?.data };
}

/** The connection to the dashboard if it is down, or else the one to ZooKeeper if that is. The past needs only the first. */
export function useLostConnection(): ConnectionStatus | undefined {
  const { dashboard, zookeeper } = useConnections();
  return (useInstant() ? [dashboard] : [dashboard, zookeeper]).find(({ up }) => up === false);
}

/** `useQuery` works out its options again in every render, and one pane asks for the connections some twenty times. */
function useCached<Data>(queryKey: QueryKey): Data | undefined {
  const cache = useQueryClient();
  const { subscribe, read } = useMemo(() => {
    const observer = new QueryObserver<Data>(cache, { queryKey, queryFn: skipToken });
    return {
      subscribe: (onChange: () => void) => observer.subscribe(notifyManager.batchCalls(onChange)),
      read: () => observer.getCurrentResult().data,
    };
  }, [cache, queryKey]);
  return useSyncExternalStore(subscribe, read, read);
}
