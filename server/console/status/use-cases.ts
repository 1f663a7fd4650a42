import { z } from 'zod';
import { lockRootsOf, withWriteLockGrants } from '@/lib/admin/locks/lock-roots';
import { LAYOUT_SUMMARIES } from '@/lib/admin/services/layouts';
import { rightsInCluster } from '@/lib/model/access';
import type { ClusterList } from '@/lib/model/cluster-list';
import type { ClusterStatus, StoreStatus } from '@/lib/model/cluster-status';
import { emptyInputSchema } from '@/lib/model/input-schemas';
import { DEFAULT_CLUSTER_NAME } from '../cluster-connections';
import { isLive, type RecordsContext } from '../cluster-context';
import { visibleConfigRoots } from '../config/filter-by-rights';
import { defineQuery, defineTopic } from '../define-use-case';
import { visiblePaths } from '../monitor/filter-by-rights';
import { field } from '../schemas/fields';
import { sourceFromEvents } from '../sources';
import { clusterListSchema, clusterStatusSchema, settingsStatusSchema, storeStatusSchema } from './output-schemas';

export const statusUseCases = {
  'cluster.status': defineTopic({
    needs: 'records',
    input: emptyInputSchema,
    output: clusterStatusSchema,
    paths: () => [],
    source(_, context, rights) {
      const { connections, demo } = context;
      const live = isLive(context) ? context.connections : undefined;
      return sourceFromEvents(
        (listener) => live?.onConnectionChange(listener) ?? (() => {}),
        async (): Promise<ClusterStatus> => ({
          name: connections.settings.name,
          rights,
          hosts: live?.zk.hosts ?? '',
          chroot: live?.zk.chroot ?? '',
          demo: demo ? { slotPrefix: demo.slotPrefix } : null,
          configRoots: visibleConfigRoots(rights, connections.settings.configRoots),
          seesFirstConfigRoot: visibleConfigRoots(rights, connections.settings.configRoots.slice(0, 1)).length > 0,
          lockRoots: visiblePaths(
            withWriteLockGrants(rights, connections.settings.configRoots),
            lockRootsOf(connections.settings),
          ),
          serviceRoots: visiblePaths(rights, connections.settings.serviceRoots ?? []),
          serviceLayouts: LAYOUT_SUMMARIES,
          connection: live?.connectionStatus ?? { up: undefined, since: 0 },
        }),
      );
    },
  }),

  'store.status': defineTopic({
    needs: 'records',
    input: emptyInputSchema,
    output: storeStatusSchema,
    paths: () => [],
    source: (_, { store: { health } }) =>
      sourceFromEvents(
        (listener) => health.onChange(listener),
        async (): Promise<StoreStatus> => ({ fault: health.fault }),
      ),
  }),

  'settings.status': defineTopic({
    needs: 'records',
    input: emptyInputSchema,
    output: settingsStatusSchema,
    role: 'admin',
    paths: () => ['/'],
    source: (_, { settingsStatus }) =>
      sourceFromEvents(
        (listener) => settingsStatus.onChange(listener),
        async () => settingsStatus.current,
      ),
  }),

  /** The session that holds the ephemeral nodes made in the dashboard. */
  'tree.ownSession': defineTopic({
    input: emptyInputSchema,
    output: z.object({ id: field.name.optional(), timeout: z.number() }),
    paths: () => [],
    source: (_, { connections }) =>
      sourceFromEvents(
        (listener) => connections.onConnectionChange(listener),
        async () => ({ id: connections.zk.session.id, timeout: connections.zk.session.timeout }),
      ),
  }),

  /** It asks no cluster anything, so a silent one cannot hold it up. */
  'clusters.list': defineQuery({
    needs: 'records',
    input: emptyInputSchema,
    output: clusterListSchema,
    paths: () => [],
    run: async (_input, context, { grants }): Promise<ClusterList> => ({
      setup: setupOf(context),
      clusters: context.clusters
        .map((cluster) => ({
          name: cluster.connections.settings.name,
          colour: cluster.connections.settings.colour,
          rights: rightsInCluster(cluster.connections.settings, grants),
          up: isLive(cluster) && cluster.connections.connectionStatus.up === true,
          hasFiles: cluster.history !== undefined,
          hasServers: isLive(cluster),
        }))
        .filter(({ rights }) => rights.grants.length > 0),
    }),
  }),
};

function setupOf({ clusters, connections: { settings }, demo }: RecordsContext): ClusterList['setup'] {
  if (clusters.length > 1) return 'several';
  return demo || (settings.name === DEFAULT_CLUSTER_NAME && !settings.colour) ? 'unnamed' : 'named';
}
