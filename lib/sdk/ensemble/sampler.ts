import { parseMntr, parseSrvr } from '../../model/ensemble/answers';
import { latencyBetween, type Reading } from '../../model/ensemble/latency';
import { lagBehind, leaderOf, quorumOf } from '../../model/ensemble/quorum';
import type { EnsembleView, ServerFigures, ServerView } from '../../model/ensemble/types';
import type { HexId } from '../../model/node';
import type { ListedServer } from './roster';
import type { Servers } from './servers';

const LATENCY_WINDOW_MS = 60_000;

/** Takes the state of every server. It remembers their recent readings, to tell what has changed since. */
export class Sampler {
  readonly #readings = new Map<string, (Reading & { at: number })[]>();
  readonly #lastServed = new Map<string, { servedUntil: number }>();

  constructor(private readonly servers: Servers) {}

  async sample(): Promise<EnsembleView> {
    const { servers: listed, unasked, voters } = this.servers.roster;
    const read = await Promise.all(listed.map(async (server) => ({ server, view: await this.#view(server) })));
    const leader = leaderOf(read.map(({ view }) => view).filter((view) => view.state === 'serving'));
    const servers = await Promise.all(
      read.map(async ({ server, view }) =>
        view.state === 'serving' && leader ? { ...view, lag: await this.#lag(server, view, leader.zxid) } : view,
      ),
    );
    return { at: Date.now(), quorum: quorumOf(servers, voters), servers, unasked };
  }

  async #view(server: ListedServer): Promise<ServerView> {
    const { address, id, host, port } = server;
    const answer = await this.servers.ask(server, 'srvr');
    const srvr = answer.state === 'answered' ? parseSrvr(answer.text) : undefined;
    if (!srvr) {
      this.#readings.delete(address);
      const known = { address, id, ...this.#lastServed.get(address) };
      if (answer.state !== 'answered') return { ...known, ...answer };
      return { ...known, state: 'down', problem: { code: 'ODD_ANSWER', details: { host, port } } };
    }

    this.#lastServed.set(address, { servedUntil: Date.now() });
    const before = this.#readings.get(address) ?? [];
    const isSameRun = before.length > 0 && (srvr.received ?? 0) >= (before.at(-1)?.srvr.received ?? 0);
    if (!isSameRun) this.servers.forgetRefusals(server);
    const more = await this.servers.ask(server, 'mntr');
    const reading = { at: performance.now(), srvr, mntr: more.state === 'answered' ? parseMntr(more.text) : undefined };
    const recent = isSameRun ? before.filter(({ at }) => reading.at - at <= LATENCY_WINDOW_MS) : [];
    this.#readings.set(address, [...recent, reading]);

    const { role, version, zxid, outstanding, connections, nodes } = srvr;
    return {
      address,
      id,
      state: 'serving',
      role,
      version,
      zxid,
      latency: latencyBetween(recent[0], reading),
      outstanding,
      connections: connections && connections - 1,
      nodes,
      watches: reading.mntr?.watches ?? null,
      lag: null,
      needsMntr: more.state === 'not-allowed',
    };
  }

  async #lag(server: ListedServer, { role, zxid }: ServerFigures, leader: HexId | null): Promise<number | null> {
    if (role !== 'follower' && role !== 'observer') return null;
    if (lagBehind(leader, zxid) === 0) return 0;
    // It may only have answered before the leader did.
    const again = await this.servers.ask(server, 'srvr');
    return again.state === 'answered' ? lagBehind(leader, parseSrvr(again.text)?.zxid ?? null) : null;
  }
}
