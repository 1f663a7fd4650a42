import type { EnsembleView, ServerMetrics, ServerRole, ServerView } from '../../model/ensemble/types';
import type { HexId } from '../../model/znode';
import { epochOf } from '../zxid';
import type { EnsembleServers, FourLetterAnswer } from './ensemble-servers';
import { parseMntr, parseSrvr, type SrvrReply } from './parse-four-letter-words';
import { lagBehind, leaderOf, quorumOf } from './quorum';
import { type LatencyReading, latencyBetween } from './recent-latency';
import type { ListedServer } from './server-list';

const LATENCY_WINDOW_MS = 60_000;
const LOAD_BALANCED_RETRIES = 4;

/** Samples the state of every server. It remembers their recent readings, to tell what has changed since. */
export class EnsembleSampler {
  readonly #readings = new Map<string, (LatencyReading & { at: number })[]>();
  readonly #lastServed = new Map<string, { servedUntil: number; role: ServerRole }>();
  /** By address: the latest epoch in which it was seen to follow. */
  readonly #followedIn = new Map<string, number>();

  constructor(private readonly servers: EnsembleServers) {}

  async sample(): Promise<EnsembleView> {
    const { servers: listed, unasked, voters } = this.servers.serverList;
    const read = await Promise.all(listed.map(async (server) => ({ server, view: await this.#view(server) })));
    const leader = leaderOf(read.map(({ view }) => view).filter((view) => view.state === 'serving'));
    const servers = await Promise.all(
      read.map(async ({ server, view }) =>
        view.state === 'serving' && leader ? { ...view, lag: await this.#lag(server, view, leader.zxid) } : view,
      ),
    );
    return { at: Date.now(), quorum: quorumOf(servers, voters, unasked.length), servers, unasked };
  }

  async #view(server: ListedServer): Promise<ServerView> {
    const { address, id, host, port } = server;
    const answer = await this.#askStatus(server);
    const srvr = answer.state === 'answered' ? parseSrvr(answer.text) : undefined;
    if (!srvr) {
      this.#readings.delete(address);
      const servedUntil = this.#lastServed.get(address)?.servedUntil;
      const known = { address, id, ...(servedUntil !== undefined && { servedUntil }) };
      if (answer.state === 'not-serving' && this.#isMember(address)) return { ...known, state: 'no-quorum' };
      if (answer.state !== 'answered') return { ...known, ...answer };
      return { ...known, state: 'down', error: { code: 'ODD_ANSWER', details: { host, port } } };
    }

    this.#lastServed.set(address, { servedUntil: Date.now(), role: srvr.role });
    const isLoadBalanced = this.#isLoadBalanced(server, srvr);
    const before = isLoadBalanced ? [] : (this.#readings.get(address) ?? []);
    const isSameRun = before.length > 0 && (srvr.received ?? 0) >= (before.at(-1)?.srvr.received ?? 0);
    if (!isSameRun && !isLoadBalanced) this.servers.forgetRefusals(server);
    const more = await this.servers.ask(server, 'mntr');
    const reading = { at: performance.now(), srvr, mntr: more.state === 'answered' ? parseMntr(more.text) : undefined };
    const recent = isSameRun ? before.filter(({ at }) => reading.at - at <= LATENCY_WINDOW_MS) : [];
    this.#readings.set(address, [...recent, reading]);

    const { role, version, zxid, outstanding, connections, nodes } = srvr;
    return {
      address,
      id,
      state: 'serving',
      role: isLoadBalanced ? 'load-balanced' : role,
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

  /** A load-balanced address is tried again, so that one stopped server does not speak for all. */
  async #askStatus(server: ListedServer): Promise<FourLetterAnswer> {
    const retries = this.servers.loadBalanced.has(server.address) ? LOAD_BALANCED_RETRIES : 0;
    for (let tries = 0; ; tries++) {
      const answer = await this.servers.ask(server, 'srvr');
      if (answer.state === 'answered' || tries >= retries) return answer;
    }
  }

  /** A standalone server that is starting gives the same answer as a member without a quorum. */
  #isMember(address: string): boolean {
    const roles = [...this.#lastServed.values()].map(({ role }) => role);
    if (this.#lastServed.get(address)?.role === 'standalone') return false;
    const { servers, voters } = this.servers.serverList;
    return roles.some((role) => role !== 'standalone') || voters !== null || (roles.length === 0 && servers.length > 1);
  }

  /**
   * A new leader starts a new epoch, so an address that follows and then leads in one epoch must reach several servers.
   */
  #isLoadBalanced({ address, id }: ListedServer, { role, zxid }: SrvrReply): boolean {
    if (id !== null || zxid === null) return false;
    if (role === 'follower' || role === 'observer') this.#followedIn.set(address, epochOf(zxid));
    if (role === 'leader' && this.#followedIn.get(address) === epochOf(zxid)) this.servers.loadBalanced.add(address);
    return this.servers.loadBalanced.has(address);
  }

  async #lag(server: ListedServer, { role, zxid }: ServerMetrics, leader: HexId | null): Promise<number | null> {
    if (role !== 'follower' && role !== 'observer') return null;
    if (lagBehind(leader, zxid) === 0) return 0;
    // It may only have answered before the leader did.
    const again = await this.servers.ask(server, 'srvr');
    return again.state === 'answered' ? lagBehind(leader, parseSrvr(again.text)?.zxid ?? null) : null;
  }
}
