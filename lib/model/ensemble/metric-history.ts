import type { EnsembleView, ServerMetrics } from './types';

export const SERVER_METRICS = ['latency', 'outstanding', 'lag', 'connections', 'nodes', 'watches'] as const;
export type ServerMetric = (typeof SERVER_METRICS)[number];

export interface MetricSample {
  at: number;
  /** Only the servers that were serving. */
  servers: ({ address: string } & Record<ServerMetric, number | null>)[];
}

export const METRIC_HISTORY_MS = 3_600_000;
/** A longer pause between samples means that nobody was watching, and is drawn as a gap. */
const GAP_MS = 30_000;

export function metricValue(server: ServerMetrics, metric: ServerMetric): number | null {
  return metric === 'latency' ? server.latency.recent : server[metric];
}

export function toMetricSample({ at, servers }: EnsembleView): MetricSample {
  return {
    at,
    servers: servers.flatMap((server) => {
      if (server.state !== 'serving') return [];
      const { address, latency, outstanding, lag, connections, nodes, watches } = server;
      return { address, latency: latency.recent, outstanding, lag, connections, nodes, watches };
    }),
  };
}

/** The last hour of both, in order of time. */
export function extendMetricHistory(
  history: readonly MetricSample[],
  more: readonly MetricSample[],
): readonly MetricSample[] {
  const byTime = new Map([...history, ...more].map((sample) => [sample.at, sample]));
  const all = [...byTime.values()].sort((a, b) => a.at - b.at);
  const start = (all.at(-1)?.at ?? 0) - METRIC_HISTORY_MS;
  return all.filter(({ at }) => at > start);
}

/** The times, and a column for each address. Null is a gap, which a chart must not draw across. */
export function metricSeries(history: readonly MetricSample[], metric: ServerMetric, addresses: readonly string[]) {
  const rows = history.flatMap((sample, index) => {
    const pause = sample.at - (history[index - 1] ?? sample).at;
    return pause > GAP_MS ? [{ at: sample.at - pause / 2, servers: [] }, sample] : [sample];
  });
  return {
    times: rows.map(({ at }) => at),
    columns: addresses.map((address) =>
      rows.map(({ servers }) => servers.find((server) => server.address === address)?.[metric] ?? null),
    ),
  };
}
