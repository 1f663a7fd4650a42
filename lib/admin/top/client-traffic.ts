import type { ClientTraffic } from '../../model/top';
import type { HexId } from '../../model/znode';
import type { ConsEntry } from '../ensemble/parse-four-letter-words';
import type { ServerReading } from './read-servers';

const WRITE_OPERATIONS = new Set(['CREA', 'SETD', 'DELE', 'SETA', 'MULT', 'RECO']);

/** The readings of one address, oldest first. */
export interface ServerSeries {
  address: string;
  readings: ServerReading[];
  /** Whether they are all from one run of one server, so that its counters can be compared. */
  isSteady: boolean;
}

/** Each session's packets over all servers. Null unless some server has listed its clients twice. */
export function clientTraffic(servers: readonly ServerSeries[]): ClientTraffic[] | null {
  const sessions = new Map<HexId, ClientTraffic & { since: number }>();
  let isKnown = false;
  for (const { address: server, readings, isSteady } of servers) {
    const listed = readings.filter(({ clients }) => clients);
    const seconds = ((listed.at(-1)?.at ?? 0) - (listed[0]?.at ?? 0)) / 1000;
    if (seconds === 0) continue;
    isKnown = true;
    for (const { entry, packets } of packetsBetween(listed, isSteady)) {
      const { id: session, address, operation } = entry;
      const since = entry.since ?? 0;
      const traffic = sessions.get(session) ?? {
        session,
        address,
        server,
        since,
        packetsPerSecond: 0,
        operations: [],
        wasWriting: false,
      };
      sessions.set(session, traffic);
      if (since > traffic.since) Object.assign(traffic, { address, server, since });
      traffic.packetsPerSecond += packets / seconds;
      if (operation && !traffic.operations.includes(operation)) traffic.operations.push(operation);
      traffic.wasWriting ||= WRITE_OPERATIONS.has(operation ?? '');
    }
  }
  if (!isKnown) return null;
  return [...sessions.values()]
    .sort((a, b) => Number(b.wasWriting) - Number(a.wasWriting) || b.packetsPerSecond - a.packetsPerSecond)
    .map(({ since: _, ...traffic }) => traffic);
}

/** Gives each connection whenever it has sent something since it was last listed. */
function* packetsBetween(readings: readonly ServerReading[], isSteady: boolean) {
  const lastSeen = new Map<string, number>();
  const keyOf = ({ id, address, since }: ConsEntry) => `${id} ${address} ${since}`;
  for (const [index, { clients = [] }] of readings.entries()) {
    for (const entry of clients) {
      const key = keyOf(entry);
      const received = entry.received ?? 0;
      // A new connection counts from 0. Behind a load balancer, it may only be new to us.
      const before = lastSeen.get(key) ?? (index > 0 && isSteady ? 0 : received);
      lastSeen.set(key, received);
      // The command `crst` resets the count.
      const packets = received < before ? received : received - before;
      if (packets > 0) yield { entry, packets };
    }
  }
}
