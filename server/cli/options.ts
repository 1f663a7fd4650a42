import { InvalidArgumentError, Option } from 'commander';
import { assertPath } from '@/lib/model/paths';
import { parseSessionId } from '@/lib/model/sessions/session-id';
import type { HexId } from '@/lib/model/znode';

/** A parser for a whole number between two bounds. */
export function integerParser(min: number, max = 2 ** 31 - 1): (text: string) => number {
  return (text) => {
    const value = /^-?\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

const UNIT_MS = new Map(Object.entries({ s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 }));
export const DURATION_PATTERN = /^[1-9]\d{0,4}[smhd]$/;
export const DURATION_HINT = 'Write a length of time such as 30m, 12h or 7d.';

/** In milliseconds. */
export function parseDuration(text: string): number {
  if (!DURATION_PATTERN.test(text)) throw new InvalidArgumentError(DURATION_HINT);
  return Number.parseInt(text, 10) * (UNIT_MS.get(text.slice(-1)) ?? 0);
}

export function parseSession(text: string): HexId {
  const id = parseSessionId(text);
  if (!id) throw new InvalidArgumentError('Give a session’s id, such as 0x100000a3f2c0001.');
  return id;
}

export function parseNodePath(text: string): string {
  assertPath(text);
  return text;
}

/** The parser of an option that may be repeated. */
export function collectTexts(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

export function collectNodePaths(text: string, paths: readonly string[] = []): string[] {
  return [...paths, parseNodePath(text)];
}

export const systemRootOption = () =>
  new Option('--system-root <path>', 'another znode at and below which to look for systems; may be repeated').argParser(
    collectNodePaths,
  );

export const zkOption = () =>
  new Option('--zk <hosts>', 'the cluster, as HOST:PORT[,HOST:PORT…][/chroot]').env('ZOODECK_ZK').makeOptionMandatory();

export const sessionTimeoutOption = () =>
  new Option('--session-timeout <ms>', 'the ZooKeeper session timeout').argParser(integerParser(1)).default(15_000);

export const maxRequestBytesOption = () =>
  new Option('--max-request-bytes <bytes>', 'the size limit for one write; set it to the servers’ jute.maxbuffer')
    .env('ZOODECK_MAX_REQUEST_BYTES')
    .argParser(integerParser(1))
    .default(1_048_575);

/** Every writing command takes it, so that a script need not know which of them ask. */
export const yesOption = () => new Option('-y, --yes', 'do not ask for confirmation');
