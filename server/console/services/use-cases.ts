import { z } from 'zod';
import { trafficRequestSchema } from '@/lib/admin/services/traffic/request-schema';
import {
  applyTrafficChange,
  previewTrafficChange,
  trafficChangePaths,
} from '@/lib/admin/services/traffic/traffic-control';
import { mapSource, type Source } from '@/lib/live';
import { hasRole, type UserRights } from '@/lib/model/access';
import { ignore } from '@/lib/model/errors';
import { filterSchema, lastKnownSchema } from '@/lib/model/input-schemas';
import { ownRuleTarget } from '@/lib/model/services/dubbo-rule-paths';
import { MAX_WINDOW_ROWS } from '@/lib/model/services/table';
import { type TrafficRequest, trafficWritePaths } from '@/lib/model/services/traffic-control';
import type { RegistryView } from '@/lib/model/services/view';
import type { TreeReader } from '@/lib/zk';
import type { TreeContext } from '../cluster-context';
import { defineCommand, defineQuery, defineTopic } from '../define-use-case';
import { visibleServices } from '../monitor/filter-by-rights';
import { realPathOf } from '../secrets/searchable-text';
import { assertMayCreateParents } from '../write-checks';
import { entryDetailsSchema, namedServicesSchema, serviceWindowSchema, trafficPreviewSchema } from './output-schemas';
import { entryDetails } from './service-entries';
import { findService, servicesNamed } from './service-search';
import { serviceWindowReader } from './service-window';

export const serviceUseCases = {
  'services.window': defineTopic({
    needs: 'tree',
    input: z.object({
      filter: filterSchema,
      service: z.string().optional(),
      offset: z.int().nonnegative().default(0),
      limit: z.int().min(1).max(MAX_WINDOW_ROWS).default(MAX_WINDOW_ROWS),
      lastKnown: lastKnownSchema,
    }),
    output: serviceWindowSchema,
    paths: () => [],
    source: (input, { monitor, masker }, rights) =>
      mapSource(visibleRegistry(monitor, rights, input.lastKnown), serviceWindowReader(input, masker, rights)),
  }),

  /** Null for an entry that has gone. */
  'services.entry': defineTopic({
    needs: 'tree',
    input: z.object({ service: z.string(), path: z.string(), port: z.number().nullable(), lastKnown: lastKnownSchema }),
    output: entryDetailsSchema.nullable(),
    paths: ({ path }, { masker }) => [realPathOf(path, masker)],
    source({ service: shownId, path, port, lastKnown }, { monitor, masker }, rights) {
      const [wantedId, entry] = [realPathOf(shownId, masker), { path: realPathOf(path, masker), port }];
      return mapSource(visibleRegistry(monitor, rights, lastKnown), ({ services }) => {
        const service = services.find(({ id }) => id === wantedId);
        return service ? entryDetails(service, entry, rights) : null;
      });
    },
  }),

  'services.named': defineTopic({
    needs: 'tree',
    input: z.object({ query: filterSchema, lastKnown: lastKnownSchema }),
    output: namedServicesSchema,
    paths: () => [],
    source: ({ query, lastKnown }, { monitor, masker }, rights) =>
      mapSource(visibleRegistry(monitor, rights, lastKnown), ({ services }) => servicesNamed(services, query, masker)),
  }),

  'services.previewSteering': defineQuery({
    input: trafficRequestSchema,
    output: trafficPreviewSchema,
    paths: trafficChangePaths,
    run: (steering, { connections }, { rights }) =>
      previewTrafficChange(connections.zk, steering, writePermissionCheck(connections.zk, rights)),
  }),

  'services.steer': defineCommand({
    description: {
      done: 'Changed the traffic of an instance',
      asked: 'change the traffic of an instance',
      zh: '调整实例的流量',
    },
    variantDescriptions: {
      drain: { done: 'Drained an instance', asked: 'drain an instance', zh: '摘除实例' },
      'reset-weight': {
        done: 'Reset the weight of an instance',
        asked: 'reset the weight of an instance',
        zh: '重置实例的权重',
      },
      restore: { done: 'Restored an instance', asked: 'restore an instance', zh: '恢复实例' },
      weight: { done: 'Set the weight of an instance', asked: 'set the weight of an instance', zh: '设置实例的权重' },
    },
    input: trafficRequestSchema,
    output: trafficPreviewSchema,
    paths: ({ target }) => trafficWritePaths(target),
    auditDetails: ({ target, change }, { monitor }) => {
      const weight = change.action === 'weight' ? [`weight=${change.weight}`] : [];
      const names = serviceAndAddressOf(target, monitor.services.latest);
      return { variant: change.action, subject: [...names, ...weight].join(' ') };
    },
    alsoReads: (steering) => [{ paths: trafficChangePaths(steering) }],
    async run(steering, { connections }, { rights }) {
      for (const path of trafficWritePaths(steering.target)) await assertMayCreateParents(connections.zk, rights, path);
      return applyTrafficChange(connections.zk, steering, writePermissionCheck(connections.zk, rights));
    },
  }),
};

function visibleRegistry(
  { services }: TreeContext['monitor'],
  rights: UserRights,
  lastKnown: boolean,
): Source<RegistryView> {
  return mapSource(lastKnown ? services.lastKnown : services, (view) => visibleServices(rights, view));
}

function writePermissionCheck(zk: TreeReader, rights: UserRights) {
  return async (path: string) =>
    hasRole(rights, 'editor', path) &&
    (await assertMayCreateParents(zk, rights, path).then(() => true, ignore('NOT_AN_EDITOR'))) === true;
}

/** The service and the address, as the Services screen shows them. */
function serviceAndAddressOf(target: TrafficRequest['target'], registry: RegistryView | undefined): string[] {
  if ('provider' in target) return [ownRuleTarget(target.provider).key, target.provider.address];
  const service = findService(registry?.services ?? [], target.path);
  const instance = service?.instances.find(({ path }) => path === target.path);
  return service && instance ? [service.name, instance.address] : [];
}
