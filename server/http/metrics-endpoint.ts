import type { IncomingMessage, ServerResponse } from 'node:http';
import { Gauge, Registry } from 'prom-client';
import { Pacer } from '@/lib/live';
import { FULL_ACCESS, hasRole, rightsInCluster } from '@/lib/model/access';
import type { Outcome } from '@/lib/model/outcome';
import type { QueryOutput } from '@/server/console/bridge-types';
import type { ClusterSettings } from '@/server/console/cluster-connections';
import type { Gate } from '@/server/console/gate';
import type { Current } from '@/server/console/reloadable';
import type { Authenticator } from './sign-in/authenticator';
import { constantTimeEqual } from './sign-in/constant-time-equal';
import { sendError } from './text-responses';

export interface MetricsEndpointOptions {
  gate: Gate;
  authenticator: Authenticator;
  settings: Current<{ clusters: readonly ClusterSettings[]; metricsToken?: string | undefined }>;
}

/** The user that a scrape with the metrics token runs as. The token grants nothing but this endpoint. */
const METRICS_TOKEN_USER = { name: 'metrics token', grants: FULL_ACCESS };

/** The token gets the metrics of every cluster. A signed-in user gets those of the clusters where they are admin of `/`. */
export async function handleMetricsRequest(
  request: IncomingMessage,
  response: ServerResponse,
  options: MetricsEndpointOptions,
) {
  const { gate, authenticator } = options;
  const { clusters, metricsToken } = options.settings.current;
  const [, offered = ''] = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '') ?? [];
  const hasToken = metricsToken !== undefined && constantTimeEqual(offered, metricsToken);
  const user = hasToken ? METRICS_TOKEN_USER : await authenticator.identify(request.headers.cookie);
  const allowed = clusters.filter((cluster) => hasRole(rightsInCluster(cluster, user?.grants ?? []), 'admin', '/'));
  if (allowed.length === 0) {
    response.setHeader('www-authenticate', 'Bearer');
    return sendError(request, response, user ? 403 : 401, { code: 'METRICS_CLOSED', details: {} });
  }

  const [registry, pacer] = [new Registry(), new Pacer()];
  for (const { name: cluster } of allowed) {
    const outcome = (await gate.query({ user, cluster, name: 'metrics.scrape', input: {} })) as Outcome<Metrics>;
    // An error status makes Prometheus count the scrape as failed rather than empty.
    if (outcome.status !== 'ok') return sendError(request, response, 500, outcome.error);
    await pacer.each(outcome.value, (metric) => registerGauge(registry, cluster, metric));
  }
  const text = await registry.metrics();
  response.writeHead(200, { 'content-type': registry.contentType }).end(text);
}

type Metrics = QueryOutput<'metrics.scrape'>;

/** Each scrape has a new registry, and only gauges that have a value, so that nothing stale or unknown shows as a number. */
function registerGauge(registry: Registry, cluster: string, metric: Metrics[number]): void {
  const name = `zoodeck_${metric.name}`;
  for (const sample of metric.samples) {
    const labels = { cluster, ...sample.labels };
    const known = registry.getSingleMetric(name);
    const gauge =
      known instanceof Gauge
        ? known
        : new Gauge({ name, help: metric.help, labelNames: Object.keys(labels), registers: [registry] });
    gauge.set(labels, sample.value);
  }
}
