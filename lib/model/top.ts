/** Who writes most and what grows: counted in a server's files, or sampled from a running ensemble. */
import type { ErrorInfo } from './errors';
import type { LogSpan } from './history';
import type { Phrase } from './language';
import type { HexId } from './znode';

export const TOP_ORDERS = ['bytes', 'count'] as const;
export type TopOrder = (typeof TOP_ORDERS)[number];

export const DEFAULT_SAMPLE_SECONDS = 10;
export const MAX_SAMPLE_SECONDS = 300;

/** One znode, or all those whose paths differ only where the pattern has a `*`. */
export interface PathPattern {
  pattern: string;
  /** The znode itself, or the nearest one above them all. */
  path: string;
}

export interface WriteCounts {
  writes: number;
  bytes: number;
}

/** `session` is null for the server itself, which removes empty containers and TTL nodes. */
export type SessionWrites = WriteCounts & { session: HexId | null };

export interface TopPath extends PathPattern, WriteCounts {
  /** Its top few, among those that have a hundredth of it or more. */
  sessions: SessionWrites[];
}

export interface TopSession extends SessionWrites {
  /** Transactions that changed nothing. They are in `bytes`, but not in `writes`. */
  failed: number;
  /** Its top few, among those that have a hundredth of it or more. */
  paths: (PathPattern & WriteCounts)[];
}

/** Both are net, and the bytes are of paths and data. */
export interface Growth {
  nodes: number;
  bytes: number;
}

/** What the transaction logs hold for a period. A write is a change of one znode, and its bytes are those that it takes in the log. */
export interface TopReport extends WriteCounts {
  /** The first and the last transaction of the period, whatever they wrote. Null if it has none. */
  span: LogSpan | null;
  /** These have no path, so they are null for a subtree. Their bytes are part of the total. */
  pathless: { failed: number; failedBytes: number; sessionsOpened: number; sessionBytes: number } | null;
  growth: Growth;
  /** Whether some znodes were changed whose earlier size the files do not give. Those changes count as no growth in bytes. */
  isGrowthPartial: boolean;
  paths: TopPath[];
  sessions: TopSession[];
  subtrees: (PathPattern & Growth)[];
}

export interface SampledPath extends PathPattern {
  writes: number;
  creates: number;
  deletes: number;
  /** A watch tells no sizes, so this comes from those of a few znodes. Null if none of them lasted until it was asked. */
  estimatedBytes: number | null;
  /** The sessions of some of these znodes, if they are ephemeral. */
  owners: HexId[];
}

/** What a recursive watch saw. */
export interface ChangeSample {
  /** For how long it has watched. */
  seconds: number;
  writes: number;
  paths: Record<TopOrder, SampledPath[]>;
  /** Those that gained most znodes. */
  subtrees: (PathPattern & { nodes: number })[];
  notes: ErrorInfo[];
}

export interface ClientTraffic {
  session: HexId;
  address: string;
  server: string;
  /** The packets that it sent, which are reads and pings too. */
  packetsPerSecond: number;
  /** Its last operation at each reading, in ZooKeeper's abbreviations, such as SETD. */
  operations: string[];
  /** Whether one of those was a write. */
  wasWriting: boolean;
}

/** The abbreviations that a server's FinalRequestProcessor gives to `cons`. */
const OPERATION_NAMES = new Map<string, Phrase>(
  Object.entries({
    CREA: { en: 'create', zh: '创建' },
    SETD: { en: 'set data', zh: '写入数据' },
    DELE: { en: 'delete', zh: '删除' },
    SETA: { en: 'set ACL', zh: '设置 ACL' },
    MULT: { en: 'multi', zh: '批量事务' },
    RECO: { en: 'reconfigure', zh: '变更集群配置' },
    CHEC: { en: 'check version', zh: '检查版本' },
    MLTR: { en: 'multi-read', zh: '批量读取' },
    EXIS: { en: 'check existence', zh: '检查是否存在' },
    GETD: { en: 'read data', zh: '读取数据' },
    GETA: { en: 'read ACL', zh: '读取 ACL' },
    GETC: { en: 'list children', zh: '列出子节点' },
    GETACN: { en: 'count descendants', zh: '统计后代节点' },
    GETE: { en: 'list ephemerals', zh: '列出临时节点' },
    SYNC: { en: 'sync', zh: '同步' },
    ADDW: { en: 'add watch', zh: '添加监听' },
    SETW: { en: 'restore watches', zh: '恢复监听' },
    STW2: { en: 'restore watches', zh: '恢复监听' },
    CHKW: { en: 'check watches', zh: '检查监听' },
    REMW: { en: 'remove watches', zh: '移除监听' },
    HOMI: { en: 'ask identity', zh: '查询身份' },
    PING: { en: 'ping', zh: '心跳' },
    SESS: { en: 'open session', zh: '建立会话' },
    CLOS: { en: 'close session', zh: '关闭会话' },
    NA: { en: 'failed or unknown', zh: '失败或未知' },
  }),
);

/** An abbreviation that a newer server has added stands for itself. */
export function operationName(code: string): Phrase {
  return OPERATION_NAMES.get(code) ?? { en: code, zh: code };
}

export interface DiskUse {
  server: string;
  /** Of snapshots and logs together. A log counts with the space that is reserved for it. */
  bytes: number;
  /** Null where both are in one folder. */
  logBytes: number | null;
}

/** What the servers report of their load, whatever the chroot. Null is unknown. */
export interface ServerLoad {
  /** The time that the rates are over. It is 0 until there are two readings. */
  seconds: number;
  transactionsPerSecond: number | null;
  /** Of the paths and the data that were written. */
  bytesPerSecond: number | null;
  nodes: number | null;
  nodesPerSecond: number | null;
  /** Of all paths and data. */
  dataBytes: number | null;
  dataBytesPerSecond: number | null;
  disks: DiskUse[];
  /** The writes at and below each child of the root, for those that had any. */
  topLevel: { path: string; writesPerSecond: number; bytesPerSecond: number }[] | null;
  /** Those that were seen writing come first, and then the busiest. */
  clients: ClientTraffic[] | null;
  notes: ErrorInfo[];
}
