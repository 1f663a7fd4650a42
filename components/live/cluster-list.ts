/** The user's clusters, as the socket last sent them. They change when the dashboard's settings do. */
import { useSyncExternalStore } from 'react';
import { createListeners } from '@/components/ui/listeners';
import type { ClusterList } from '@/lib/model/cluster-list';

let latest: ClusterList | undefined;
const listeners = createListeners();

/** Whether a cluster is connected is left out, since that is no setting. */
const settingsIn = ({ clusters, setup }: ClusterList) =>
  JSON.stringify([setup, clusters.map(({ name, colour, rights, hasFiles }) => [name, colour, rights, hasFiles])]);

/** Returns whether it differs from an earlier list. */
export function setClusterList(list: ClusterList): boolean {
  const earlier = latest;
  if (earlier && settingsIn(earlier) === settingsIn(list)) return false;
  latest = list;
  listeners.notify();
  return earlier !== undefined;
}

/** `loaded` is the list that came with the page. */
export function useClusterList(loaded: ClusterList): ClusterList {
  return useSyncExternalStore(
    listeners.subscribe,
    () => (latest && settingsIn(latest) !== settingsIn(loaded) ? latest : loaded),
    () => loaded,
  );
}
