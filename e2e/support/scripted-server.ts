/** Writes snapshots and logs as a server does, but at a test's command, so that a roll, a purge or a cut takes no time. */
import { appendFileSync, mkdirSync, readdirSync, rmSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeLog } from '@/lib/admin/history/archive/log-records';
import { adler32 } from '@/lib/admin/history/files/adler32';
import { viewOf } from '@/lib/admin/history/files/jute-cursor';
import { OPCODE } from '@/lib/admin/history/files/transaction-parser';
import { writeSnapshot } from '@/lib/admin/history/snapshot-writer';
import { hexOf, OPEN_ACL } from '@/lib/model/znode';
import { RequestWriter } from '@/lib/zk';

interface Written {
  zxid: bigint;
  time: number;
  data: Buffer;
  log: string;
  end: number;
}

/** Its first transaction creates `/node`, and each later one sets that node's data. */
export class ScriptedServer {
  /** The time of the next transaction. */
  time = Date.now() - 60_000;
  written: Written[] = [];
  #next = 1n;
  #log: { path: string; size: number } | undefined;
  readonly #folder: string;

  constructor(readonly files: string) {
    this.#folder = join(files, 'version-2');
    mkdirSync(this.#folder, { recursive: true });
  }

  get zxids(): string[] {
    return this.written.map(({ zxid }) => hexOf(zxid));
  }

  /** With `isTorn`, the last record lacks its end, and this returns how to finish it. */
  write(count: number, { data = Buffer.from('data'), isTorn = false } = {}): () => void {
    this.#log ??= this.#newLog();
    const log = this.#log;
    const records = Array.from({ length: count }, () => {
      const [zxid, time] = [this.#next++, this.time++];
      const record = this.#encode(zxid, time, data);
      log.size += record.length;
      this.written.push({ zxid, time, data, log: log.path, end: log.size });
      return record;
    });
    const bytes = Buffer.concat(records);
    appendFileSync(log.path, isTorn ? bytes.subarray(0, -5) : bytes);
    return () => appendFileSync(log.path, bytes.subarray(-5));
  }

  /** It also rolls the log, and returns the snapshot's path. */
  async snapshot(): Promise<string> {
    this.#log = undefined;
    const path = join(this.#folder, `snapshot.${(this.#next - 1n).toString(16)}`);
    const [first, last] = [this.written[0], this.written.at(-1)];
    const empty = { czxid: '0x0', mzxid: '0x0', pzxid: '0x0', ctime: 0, mtime: 0, version: 0, aversion: 0 };
    const node = (stat = {}, data = Buffer.alloc(0)) => ({
      stat: { ...empty, ...stat },
      data,
      acl: OPEN_ACL,
      counter: 0,
    });
    const nodes = [['/', node()]];
    if (first) {
      const created = { czxid: hexOf(first.zxid), ctime: first.time };
      nodes.push(['/node', node({ ...created, mzxid: hexOf(last.zxid), mtime: last.time }, last.data)]);
    }
    await writeSnapshot(path, { sessions: new Map(), nodes });
    utimesSync(path, new Date(this.time), new Date(this.time));
    return path;
  }

  /** Keeps only the newest snapshot, and the log that follows it. */
  purge(): void {
    const zxidOf = (name: string) => BigInt(`0x${name.split('.')[1]}`);
    const names = readdirSync(this.#folder).sort((a, b) => Number(zxidOf(a) - zxidOf(b)));
    const newest = zxidOf(names.findLast((name) => name.startsWith('snapshot')));
    for (const name of names)
      if (zxidOf(name) < newest + (name.startsWith('log') ? 1n : 0n)) rmSync(join(this.#folder, name));
  }

  /** Drops its last transactions, as a member does that rejoins its ensemble. */
  cut(count: number): void {
    const dropped = this.written.splice(-count);
    const { log, end, zxid } = this.written.at(-1);
    truncateSync(log, end);
    for (const later of dropped) if (later.log !== log) rmSync(later.log, { force: true });
    this.#log = undefined;
    this.#next = zxid + 1n;
  }

  startEpoch(epoch: number): void {
    this.#next = (BigInt(epoch) << 32n) + 1n;
  }

  #newLog() {
    const [path, header] = [join(this.#folder, `log.${this.#next.toString(16)}`), encodeLog([])];
    writeFileSync(path, header);
    return { path, size: header.length };
  }

  #encode(zxid: bigint, time: number, data: Buffer): Buffer {
    const isFirst = this.written.length === 0;
    const payload = new RequestWriter().long(0x100000000000001n).int(1).long(zxid).long(BigInt(time));
    payload
      .int(isFirst ? OPCODE.create : OPCODE.setData)
      .string('/node')
      .buffer(data);
    const { bytes } = isFirst ? payload.acl(OPEN_ACL).bool(false).int(1) : payload.int(this.written.length);
    const checksum = BigInt(adler32(viewOf(bytes), 0, bytes.length) >>> 0);
    return Buffer.concat([new RequestWriter().long(checksum).buffer(bytes).bytes, Buffer.of(0x42)]);
  }
}
