/** Reads what servers answer to four-letter commands. Nothing here throws: what makes no sense is left out. */

import { Pacer } from '../../live';
import { chunksOf } from '../../model/arrays';
import { SERVER_ROLES, type ServerRole } from '../../model/ensemble/types';
import type { SessionLocation } from '../../model/sessions/types';
import { splitLines } from '../../model/text';
import type { WriteCounts } from '../../model/top';
import type { HexId } from '../../model/znode';

const EPHEMERALS_HEADING = 'Sessions with Ephemerals';
const LINES_AT_ONCE = 500;
/** As the default metrics provider names it, and as the one for Prometheus does. */
const TOP_LEVEL_WRITES = [
  /^zk_(?<figure>cnt|sum)_(?<name>[^/]+)_write_per_namespace$/,
  /^zk_write_per_namespace_(?<figure>count|sum)\{key="(?<name>[^/]+)"\}$/,
];
/** Earlier releases give the size of each folder under the other's name (ZOOKEEPER-4730). */
const SWAPS_DIRS = /^3\.([5-7]\.\d+|8\.[0-3]|9\.[01])$/;

export interface SrvrReply {
  role: ServerRole;
  version: string | null;
  zxid: HexId | null;
  averageLatency: number | null;
  maxLatency: number | null;
  received: number | null;
  outstanding: number | null;
  connections: number | null;
  nodes: number | null;
}

export function parseCommandRefusal(text: string): 'not-allowed' | 'not-serving' | undefined {
  if (/^\w{4} is not executed because it is not in the whitelist/.test(text)) return 'not-allowed';
  return text.startsWith('This ZooKeeper instance is not currently serving') ? 'not-serving' : undefined;
}

/** Undefined for anything but a serving ZooKeeper's answer. */
export function parseSrvr(text: string): SrvrReply | undefined {
  const fields = pairsOf(splitLines(text), ': ');
  const role = SERVER_ROLES.find((known) => known === fields.get('Mode'));
  if (!role) return undefined;
  const [, average, max] = fields.get('Latency min/avg/max')?.split('/') ?? [];
  return {
    role,
    version: /^\d{1,4}\.\d{1,4}\.\d{1,4}/.exec(fields.get('Zookeeper version') ?? '')?.[0] ?? null,
    zxid: idOf(fields.get('Zxid')),
    averageLatency: numberOf(average),
    maxLatency: numberOf(max),
    received: numberOf(fields.get('Received')),
    outstanding: numberOf(fields.get('Outstanding')),
    connections: numberOf(fields.get('Connections')),
    nodes: numberOf(fields.get('Node count')),
  };
}

export interface MntrReply {
  watches: number | null;
  /** Of all paths and data. */
  dataBytes: number | null;
  /** The requests served since the start, and the milliseconds that they took together. */
  requests: number | null;
  totalLatency: number | null;
}

export function parseMntr(text: string): MntrReply {
  const fields = pairsOf(splitLines(text), '\t');
  const readsAndWrites = (figure: string) => {
    const reads = numberOf(fields.get(`zk_${figure}_readlatency`));
    const writes = numberOf(fields.get(`zk_${figure}_updatelatency`));
    return reads === null || writes === null ? null : reads + writes;
  };
  return {
    watches: numberOf(fields.get('zk_watch_count')),
    dataBytes: numberOf(fields.get('zk_approximate_data_size')),
    requests: readsAndWrites('cnt'),
    totalLatency: readsAndWrites('sum'),
  };
}

/** From `mntr`, since 3.6: the writes at and below each child of the root, by its name, since the server started. */
export function parseTopLevelWrites(text: string): Map<string, WriteCounts> {
  const counts = new Map<string, WriteCounts>();
  for (const [key, value] of pairsOf(splitLines(text), '\t')) {
    const { name, figure } = TOP_LEVEL_WRITES.map((form) => form.exec(key)?.groups).find(Boolean) ?? {};
    if (name === undefined) continue;
    const known = counts.get(name) ?? { writes: 0, bytes: 0 };
    counts.set(name, { ...known, [figure === 'sum' ? 'bytes' : 'writes']: numberOf(value) ?? 0 });
  }
  return counts;
}

export interface DirsReply {
  snapshotBytes: number;
  logBytes: number;
}

export function parseDirs(text: string, version: string | null): DirsReply | undefined {
  const fields = pairsOf(splitLines(text), ': ');
  const [data, log] = [numberOf(fields.get('datadir_size')), numberOf(fields.get('logdir_size'))];
  if (data === null || log === null) return undefined;
  return SWAPS_DIRS.test(version ?? '')
    ? { snapshotBytes: log, logBytes: data }
    : { snapshotBytes: data, logBytes: log };
}

export interface ConsEntry extends Omit<SessionLocation, 'server'> {
  id: HexId;
  /** The packets that came on this connection. */
  received: number | null;
  /** The last one that was answered, such as SETD. */
  operation: string | null;
}

export function parseCons(text: string): ConsEntry[] {
  return splitLines(text).flatMap((line) => {
    const [, address, details = ''] = /^ [^/]{0,255}\/(\S{1,80}:\d{1,5})\[\d+\]\((.*)\)$/.exec(line) ?? [];
    const fields = pairsOf(details.split(','), '=');
    const id = idOf(fields.get('sid'));
    if (!address || !id || id === '0x0') return [];
    return {
      id,
      address,
      since: numberOf(fields.get('est')),
      timeout: numberOf(fields.get('to')),
      received: numberOf(fields.get('recved')),
      operation: /^[A-Z\d]{2,8}$/.exec(fields.get('lop') ?? '')?.[0] ?? null,
    };
  });
}

/** The same, for an answer that may list thousands of clients. */
export async function parseConsPaced(text: string): Promise<ConsEntry[]> {
  const entries: ConsEntry[] = [];
  await new Pacer().each(chunksOf(splitLines(text), LINES_AT_ONCE), (lines) =>
    entries.push(...parseCons(lines.join('\n'))),
  );
  return entries;
}

/** How many connections an answer to `cons` lists, with or without a session. */
export function countConsConnections(text: string): number {
  return splitLines(text).filter((line) => line.startsWith(' ')).length;
}

/** The sessions that watch each path. */
export function parseWchp(text: string): Map<string, HexId[]> {
  const groups = groupsOf(splitLines(text));
  return new Map([...groups].map(([path, ids]) => [path, ids.flatMap((id) => idOf(id) ?? [])]));
}

/** The paths of a session's ephemeral nodes. Undefined if the answer has no such list. */
export function parseDump(text: string, session: HexId): string[] | undefined {
  const lines = splitLines(text);
  const start = lines.findIndex((line) => line.startsWith(EPHEMERALS_HEADING));
  if (start < 0) return undefined;
  return (groupsOf(lines.slice(start)).get(`${session}:`) ?? []).filter((path) => path.startsWith('/'));
}

/** Makes a function that takes the lines of one answer to `dump` in turn, and tells which of them `parseDump` needs. */
export function dumpLineFilter(session: HexId): (line: string) => boolean {
  let heading: string | undefined;
  return (line) => {
    // A refusal is in the first line.
    const isFirst = heading === undefined;
    if (!line.startsWith('\t')) heading = line.trimEnd();
    return isFirst || heading === `${session}:` || line.startsWith(EPHEMERALS_HEADING);
  };
}

function pairsOf(entries: readonly string[], separator: string): Map<string, string> {
  const pairs = new Map<string, string>();
  for (const entry of entries) {
    const at = entry.indexOf(separator);
    if (at > 0) pairs.set(entry.slice(0, at), entry.slice(at + separator.length));
  }
  return pairs;
}

/** Each heading, with the indented lines below it. */
function groupsOf(lines: readonly string[]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  let group: string[] = [];
  for (const line of lines) {
    if (line.startsWith('\t')) group.push(line.slice(1));
    else if (line) {
      group = [];
      groups.set(line, group);
    }
  }
  return groups;
}

/** Java writes a very small or large average with an exponent. */
function numberOf(text = ''): number | null {
  return /^\d{1,18}(\.\d{1,18})?(E-?\d{1,2})?$/.test(text) ? Number(text) : null;
}

function idOf(text = ''): HexId | null {
  return /^0x[0-9a-f]{1,16}$/.test(text) ? text : null;
}
