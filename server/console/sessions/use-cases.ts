import { z } from 'zod';
import { scopesOf } from '@/lib/model/access';
import { hexId, noInput } from '@/lib/model/schemas';
import { dumpSession, placesOf, searchSession } from '@/lib/sdk/ensemble';
import { aside } from '../aside';
import { operation, topic } from '../use-case';
import { holdingsSource, visiblePlaces } from './holdings';
import { polled } from './polled';

const INTERVAL_MS = 5000;

const session = z.object({ id: hexId });

export const sessionTopics = {
  'sessions.holdings': topic({
    input: noInput,
    paths: () => [],
    source: (_, services, rights) => holdingsSource(services, rights),
  }),
  'sessions.places': topic({
    input: noInput,
    paths: () => [],
    source: (_, services, rights) =>
      polled(INTERVAL_MS, async () => {
        const { servers, sessionIds } = services.cluster;
        return visiblePlaces(services, rights, { ...(await placesOf(servers)), own: sessionIds });
      }),
  }),
  'sessions.dump': topic({
    input: session,
    paths: () => [],
    source: ({ id }, { cluster }, rights) =>
      polled(INTERVAL_MS, () => dumpSession(cluster.servers, cluster.zk, id, scopesOf(rights, 'viewer'))),
  }),
};

export const sessionQueries = {
  'sessions.search': operation({
    input: session,
    paths: () => [],
    run: ({ id }, { cluster }, { rights }) =>
      aside(cluster.zk, (zk) => searchSession(zk, id, scopesOf(rights, 'viewer'))),
  }),
};
