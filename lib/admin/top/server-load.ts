/** Turns readings of the servers' counters into rates, and says what they leave out. */
import { groupBy } from '../../model/arrays';
import type { ErrorInfo } from '../../model/errors';
import type { DiskUse, ServerLoad } from '../../model/top';
import type { EnsembleServers } from '../ensemble';
import { epochOf } from '../zxid';
import { clientTraffic, type ServerSeries } from './client-traffic';
import { readServers, type ServerReading } from './read-servers';

/** A client that comes or goes between two answers looks like one on another port, so the difference has to last. */
const READINGS_FOR_OTHER_PORT = 3;

/** Measures the load of an ensemble over its latest readings. */
export class LoadMeter {
  #rounds: ServerReading[][] = [];

  constructor(
    private readonly servers: EnsembleServers,
    private readonly keptReadings = Number.POSITIVE_INFINITY,
  ) {}

  async read(): Promise<void> {
    this.#rounds = [...this.#rounds, await readServers(this.servers)].slice(-this.keptReadings);
  }

  /** Its lists are whole. */
  get load(): ServerLoad {
    const all = [...groupBy(this.#rounds.flat(), ({ address }) => address)].map(([address, readings]) => ({
      address,
      readings,
      isSteady: !this.servers.loadBalanced.has(address) && isSteady(readings),
    }));
    // Every server applies every write, so the one that has answered best speaks for all.
    const ranked = all.toSorted((a, b) => Number(b.isSteady) - Number(a.isSteady) || answersOf(b) - answersOf(a));
    const readings = ranked[0]?.readings.filter(({ srvr }) => srvr) ?? [];
    const topLevel = ranked[0]?.isSteady ? topLevelRates(readings) : null;
    return {
      seconds: secondsOf(readings),
      transactionsPerSecond: rateOf(readings, transactionsBetween),
      bytesPerSecond: topLevel?.reduce((sum, { bytesPerSecond }) => sum + bytesPerSecond, 0) ?? null,
      nodes: readings.at(-1)?.srvr?.nodes ?? null,
      nodesPerSecond: rateOf(readings, (a, b) => (b.srvr?.nodes ?? Number.NaN) - (a.srvr?.nodes ?? Number.NaN)),
      dataBytes: readings.at(-1)?.dataBytes ?? null,
      dataBytesPerSecond: rateOf(readings, (a, b) => (b.dataBytes ?? Number.NaN) - (a.dataBytes ?? Number.NaN)),
      disks: all.flatMap((series) => diskUseOf(series) ?? []),
      // The names lie outside a chroot.
      topLevel: this.servers.chroot ? null : topLevel,
      clients: clientTraffic(all),
      notes: notesOn(all, this.servers.serverList.unasked.length),
    };
  }
}

function isSteady(readings: readonly ServerReading[]): boolean {
  const received = readings.flatMap(({ srvr }) => srvr?.received ?? []);
  return received.every((count, index) => count >= (received[index - 1] ?? 0));
}

function answersOf({ readings }: ServerSeries): number {
  return readings.filter(({ srvr }) => srvr).length + readings.filter(({ dataBytes }) => dataBytes).length;
}

function secondsOf(readings: readonly ServerReading[]): number {
  return ((readings.at(-1)?.at ?? 0) - (readings[0]?.at ?? 0)) / 1000;
}

/** Over the intervals for which `difference` is a number. */
function rateOf(readings: readonly ServerReading[], difference: (a: ServerReading, b: ServerReading) => number) {
  let [sum, seconds] = [0, 0];
  for (const [index, later] of readings.entries()) {
    const earlier = readings[index - 1];
    const change = earlier ? difference(earlier, later) : Number.NaN;
    if (!earlier || Number.isNaN(change)) continue;
    sum += change;
    seconds += secondsOf([earlier, later]);
  }
  return seconds > 0 ? sum / seconds : null;
}

/** A new leader starts counting again. */
function transactionsBetween({ srvr: earlier }: ServerReading, { srvr: later }: ServerReading): number {
  if (!earlier?.zxid || !later?.zxid || epochOf(earlier.zxid) !== epochOf(later.zxid)) return Number.NaN;
  return Math.max(0, Number(BigInt(later.zxid) - BigInt(earlier.zxid)));
}

function topLevelRates(all: readonly ServerReading[]): ServerLoad['topLevel'] {
  const readings = all.filter(({ topLevel }) => topLevel);
  const [first, last, seconds] = [readings[0]?.topLevel, readings.at(-1)?.topLevel, secondsOf(readings)];
  if (!first || !last?.size || seconds === 0) return null;
  return [...last]
    .map(([name, { writes, bytes }]) => ({
      path: `/${name}`,
      writesPerSecond: (writes - (first.get(name)?.writes ?? 0)) / seconds,
      bytesPerSecond: (bytes - (first.get(name)?.bytes ?? 0)) / seconds,
    }))
    .filter(({ writesPerSecond }) => writesPerSecond > 0)
    .sort((a, b) => b.bytesPerSecond - a.bytesPerSecond);
}

/** A server with one folder gives its size twice. The two differ only if a file grew in between. */
function diskUseOf({ address: server, readings }: ServerSeries): DiskUse | undefined {
  const latest = readings.at(-1)?.dirs;
  if (!latest) return undefined;
  const { snapshotBytes, logBytes } = latest;
  const isOneFolder = readings.some(({ dirs }) => dirs && dirs.snapshotBytes === dirs.logBytes);
  return isOneFolder
    ? { server, bytes: logBytes, logBytes: null }
    : { server, bytes: snapshotBytes + logBytes, logBytes };
}

function notesOn(servers: readonly ServerSeries[], unasked: number): ErrorInfo[] {
  const findings = servers.flatMap(({ address, readings, isSteady }) => {
    const notes = readings.flatMap(({ missing }) => missing.map(noteOnMissing));
    if (!isSteady) notes.push(serversMissing('reset'));
    if (readings.length >= READINGS_FOR_OTHER_PORT && readings.every(({ hasUnlistedClients }) => hasUnlistedClients)) {
      notes.push(serversMissing('otherPort'));
    }
    return notes.map((note) => ({ address, note }));
  });
  const notes = [...groupBy(findings, ({ note }) => JSON.stringify(note)).values()].flatMap((same) => {
    const hosts = [...new Set(same.map(({ address }) => address))].join(', ');
    return same.slice(0, 1).map(({ note }) => ({ ...note, details: { ...note.details, hosts } }));
  });
  return unasked > 0 ? [...notes, serversMissing('unasked')] : notes;
}

function noteOnMissing({ word, reason }: ServerReading['missing'][number]): ErrorInfo {
  if (reason === 'refused') return { code: 'TOP_WORD_REFUSED', details: { variant: word } };
  return reason === 'unsupported' ? serversMissing('noDirs') : { code: 'TOP_SERVERS_MISSING', details: { word } };
}

function serversMissing(variant: string): ErrorInfo {
  return { code: 'TOP_SERVERS_MISSING', details: { variant } };
}
