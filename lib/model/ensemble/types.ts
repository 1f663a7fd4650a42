import type { ErrorInfo } from '../errors';
import type { HexId } from '../znode';

/** The four-letter commands that Zoodeck sends. A default server allows only the first. */
export const FOUR_LETTER_WORDS = ['srvr', 'mntr', 'cons', 'dump', 'dirs', 'wchp'] as const;
export type FourLetterWord = (typeof FOUR_LETTER_WORDS)[number];

/**
 * The line of zoo.cfg that allows all but `wchp`, which pauses a server's writes. It is one setting, so a line for each
 * word would undo the others.
 */
export const WHITELIST_LINE = `4lw.commands.whitelist=${FOUR_LETTER_WORDS.filter((word) => word !== 'wchp').join(',')}`;

export const SERVER_ROLES = ['leader', 'follower', 'observer', 'standalone', 'read-only'] as const;
export type ServerRole = (typeof SERVER_ROLES)[number];

/** In milliseconds. */
export interface ServerLatency {
  /** Over the last minute. Null until there are two samples, or where it cannot be worked out. */
  recent: number | null;
  /** Whether `recent` was derived from the running average of `srvr`, rather than counted by `mntr`. */
  estimated: boolean;
  /** These two are since the server started. */
  average: number | null;
  max: number | null;
}

/** Null is "unknown", never 0. */
export interface ServerMetrics {
  /** A load-balanced address leads to several servers, and its figures are those of the one that answered. */
  role: ServerRole | 'load-balanced';
  version: string | null;
  zxid: HexId | null;
  latency: ServerLatency;
  outstanding: number | null;
  /** The connection that asked is not counted. */
  connections: number | null;
  nodes: number | null;
  /** Needs `mntr`. */
  watches: number | null;
  /** How many transactions it is behind the leader, at least. It is null too for a server that follows nobody. */
  lag: number | null;
  /** Whether the server refuses `mntr`. */
  needsMntr: boolean;
}

/** Why a server gave no answer to a command. */
export type ServerUnavailable =
  /** It runs as a member of an ensemble, but is not part of a quorum. */
  | { state: 'no-quorum' }
  /** It runs, and is not known to be a member. A standalone server answers so while it loads its data. */
  | { state: 'not-serving' }
  /** It runs, but its whitelist lacks the command. */
  | { state: 'not-allowed' }
  | { state: 'down'; error: ErrorInfo };

interface LastServed {
  /** When it was last seen to serve, if it ever was. */
  servedUntil?: number;
}

export type ServerView = {
  /** `host:port`, which also tells servers apart. */
  address: string;
  /** Its `server.N`, where that can be told. */
  id: number | null;
} & (({ state: 'serving' } & ServerMetrics) | (ServerUnavailable & LastServed));

/** A member for which neither the connect string nor `/zookeeper/config` gives an address that works here. Null where it is unclear which. */
export type UnpolledMember = { id: number; host: string } | null;

export interface QuorumStatus {
  /** `degraded` has a quorum, but some server does not serve. `unknown` is when the answers prove nothing. */
  state: 'standalone' | 'ok' | 'degraded' | 'lost' | 'unknown';
  /** The leader's address. Null also where there is one that cannot be asked. */
  leader: string | null;
  /** How many members vote, by `/zookeeper/config`. */
  voters: number | null;
  /** How many of them are seen to serve. */
  serving: number;
}

/** The state of the topic `ensemble.state`. */
export interface EnsembleView {
  /** When it was sampled, in milliseconds since the epoch. */
  at: number;
  quorum: QuorumStatus;
  servers: ServerView[];
  unasked: UnpolledMember[];
}

/** Which servers an answer comes from, since each knows only its own clients. */
export interface ServerCoverage {
  /** `not-allowed` and `unavailable` mean that no server answered, so nothing is known. */
  state: 'complete' | 'partial' | 'not-allowed' | 'unavailable';
  /** Servers whose whitelist lacks the command. */
  refused: string[];
  /** Servers that are down, or whose answer was too large. */
  unreachable: string[];
  /** How many members cannot be asked. */
  unasked: number;
  /** For `cons`: servers that have clients on their other client port, which the answer leaves out. */
  otherPort: string[];
}

export function hasQuorum({ state }: QuorumStatus): boolean {
  return state !== 'lost' && state !== 'unknown';
}

/** Whether it answers, but takes no part in a quorum. */
export function isOutsideQuorum(server: ServerView): boolean {
  return server.state === 'serving' ? server.role === 'read-only' : ['no-quorum', 'not-serving'].includes(server.state);
}

export function majorityOf(voters: number): number {
  return Math.floor(voters / 2) + 1;
}
