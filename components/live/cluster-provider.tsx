'use client';

import { useSearchParams } from 'next/navigation';
import { createContext, type ReactNode, use, useEffect, useMemo, useState } from 'react';
import { setUrlState } from '@/components/ui/use-url-state';
import type { ClusterList, ClusterSummary } from '@/lib/model/cluster-list';
import { useClusterList } from './cluster-list';
import { bindPageToCluster } from './page-cluster';
import { closePage } from './sign-in-state';

interface PageCluster extends Pick<ClusterSummary, 'hasFiles' | 'hasServers'> {
  /** Null for the one cluster of a dashboard that names none. */
  name: string | null;
  /** Undefined without a name, or if the user has no role in a cluster of that name. */
  current: ClusterSummary | undefined;
  /** The rest of those in which the user has a role. */
  others: ClusterSummary[];
  /** What the `cluster` parameter of every URL must be, if there are several to tell apart. */
  inUrl: string | undefined;
  /** Whether the user has a role in any cluster. */
  hasRole: boolean;
}

const UNNAMED_CLUSTER: PageCluster = {
  name: null,
  current: undefined,
  others: [],
  inUrl: undefined,
  hasRole: true,
  hasFiles: false,
  hasServers: true,
};
const PageClusterContext = createContext(UNNAMED_CLUSTER);

/** Decides once which cluster the page shows, and keeps that cluster in the URL. */
export function ClusterProvider({ list, children }: { list: ClusterList; children: ReactNode }) {
  const requested = useSearchParams().get('cluster');
  const [loaded] = useState(() => {
    const chosen = resolvePageCluster(list, requested);
    // On the server this module is shared by every user.
    if (typeof window !== 'undefined') bindPageToCluster(chosen.name);
    return { list, name: chosen.name };
  });
  const latest = useClusterList(loaded.list);
  const cluster = useMemo(() => resolvePageCluster(latest, loaded.name), [latest, loaded]);

  // A page that names no cluster gets the user's first one, which new settings may have made another.
  useEffect(() => {
    if (cluster.hasRole && cluster.name !== loaded.name) closePage();
  }, [cluster, loaded]);

  useEffect(() => {
    const { inUrl } = cluster;
    if (inUrl === undefined || requested === inUrl) return;
    if (requested !== null) location.reload();
    // This waits for the router's own effect, after which the router notices changes to the history.
    else queueMicrotask(() => setUrlState({ cluster: inUrl }, { replace: true }));
  }, [cluster, requested]);

  return <PageClusterContext value={cluster}>{children}</PageClusterContext>;
}

export function useCluster(): PageCluster {
  return use(PageClusterContext);
}

function resolvePageCluster({ clusters, setup }: ClusterList, requested: string | null): PageCluster {
  const first = clusters[0]?.name;
  if (first === undefined) return { ...UNNAMED_CLUSTER, hasRole: false };
  const name = requested ?? first;
  const current = clusters.find((cluster) => cluster.name === name);
  const { hasFiles, hasServers } = current ?? UNNAMED_CLUSTER;
  if (setup === 'unnamed' && name === first) return { ...UNNAMED_CLUSTER, hasFiles, hasServers };
  const others = clusters.filter((cluster) => cluster !== current);
  return {
    name,
    current,
    others,
    inUrl: setup === 'several' || !current ? name : undefined,
    hasRole: true,
    hasFiles,
    hasServers,
  };
}
