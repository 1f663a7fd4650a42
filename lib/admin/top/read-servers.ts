/** One reading of every server's counters. Rates come from comparing several. */
import type { FourLetterWord } from '../../model/ensemble/types';
import type { ServerAddress } from '../../zk';
import type { EnsembleServers } from '../ensemble';
import {
  type ConsEntry,
  countConsConnections,
  type DirsReply,
  parseConsPaced,
  parseDirs,
  parseMntr,
  parseSrvr,
  parseTopLevelWrites,
  type SrvrReply,
} from '../ensemble/parse-four-letter-words';

export interface ServerReading {
  address: string;
  /** On the monotonic clock, in milliseconds. */
  at: number;
  srvr?: SrvrReply | undefined;
  dataBytes?: number | null;
  topLevel?: ReturnType<typeof parseTopLevelWrites>;
  dirs?: DirsReply | undefined;
  clients?: ConsEntry[];
  /** Whether `srvr` counted more connections than `cons` listed. */
  hasUnlistedClients?: boolean;
  /** The commands that gave nothing, and why. */
  missing: { word: FourLetterWord; reason: 'refused' | 'unanswered' | 'unsupported' }[];
}

export function readServers(servers: EnsembleServers): Promise<ServerReading[]> {
  return Promise.all(servers.serverList.servers.map((server) => readServer(servers, server)));
}

async function readServer(servers: EnsembleServers, server: ServerAddress): Promise<ServerReading> {
  const { address } = server;
  const missing: ServerReading['missing'] = [];
  async function ask(word: FourLetterWord): Promise<string | undefined> {
    const answer = await servers.ask(server, word);
    if (answer.state === 'answered') return answer.text;
    missing.push({ word, reason: answer.state === 'not-allowed' ? 'refused' : 'unanswered' });
    return undefined;
  }

  const status = await ask('srvr');
  const at = performance.now();
  const srvr = parseSrvr(status ?? '');
  if (!srvr) return { address, at, missing: status ? [{ word: 'srvr', reason: 'unanswered' }] : missing };
  const cons = await ask('cons');
  const mntr = await ask('mntr');
  // It would take the word for the length of a request, and log an error.
  const knowsDirs = !srvr.version?.startsWith('3.4.');
  if (!knowsDirs) missing.push({ word: 'dirs', reason: 'unsupported' });
  const dirs = knowsDirs ? parseDirs((await ask('dirs')) ?? '', srvr.version) : undefined;
  return {
    ...{ address, at, srvr, dirs, missing },
    ...(mntr && { dataBytes: parseMntr(mntr).dataBytes, topLevel: parseTopLevelWrites(mntr) }),
    ...(cons && {
      clients: await parseConsPaced(cons),
      hasUnlistedClients: (srvr.connections ?? 0) > countConsConnections(cons),
    }),
  };
}
