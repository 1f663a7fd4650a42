/** What the servers know of their clients. `cons` lists everything on a server, so ask only on demand. */

import type { SessionLocations } from '../../model/sessions/types';
import type { ServerAddress } from '../../zk';
import type { EnsembleServers } from './ensemble-servers';
import { countConsConnections, parseConsPaced, parseSrvr } from './parse-four-letter-words';

const RECOUNTS = 3;

/** Where each session is connected. */
export async function locateSessions(servers: EnsembleServers): Promise<Omit<SessionLocations, 'own'>> {
  const { answers, coverage } = await servers.askAll('cons');
  const locations: SessionLocations['locations'] = {};
  for (const { server, text } of answers) {
    for (const { id, address, since, timeout } of await parseConsPaced(text)) {
      // The server that a client has left may still list it, so the latest connection wins.
      if ((since ?? 0) >= (locations[id]?.since ?? 0)) locations[id] = { address, server, since, timeout };
    }
  }
  const otherPort: string[] = [];
  for (const server of servers.serverList.servers) {
    const answer = answers.find((one) => one.server === server.address);
    if (answer && (await hasUnlistedClients(servers, server, answer.text))) otherPort.push(server.address);
  }
  return {
    coverage: otherPort.length > 0 ? { ...coverage, state: 'partial', otherPort } : coverage,
    locations,
  };
}

/**
 * A server may have a plain and a TLS client port. `cons` lists the connections of the port that it was sent to, and
 * `srvr` counts those of both. A client that comes or goes between two answers looks alike, so the difference has to last.
 */
async function hasUnlistedClients(servers: EnsembleServers, server: ServerAddress, cons: string): Promise<boolean> {
  let listed = countConsConnections(cons);
  for (let round = 1; ; round++) {
    const srvr = await servers.ask(server, 'srvr');
    const counted = (srvr.state === 'answered' && parseSrvr(srvr.text)?.connections) || 0;
    if (counted <= listed) return false;
    if (round === RECOUNTS) return true;
    const again = await servers.ask(server, 'cons');
    if (again.state === 'answered') listed = Math.max(listed, countConsConnections(again.text));
  }
}
