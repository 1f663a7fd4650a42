import type { LogPosition } from '../../../model/history';
import { hexOf } from '../../../model/znode';
import { zxidFrom } from '../../zxid';
import type { LogFile } from '../files/log-file';
import { type LogReader, PAYLOAD } from '../files/log-reader';
import { firstPassing, IntTable, NONE } from './int-table';

const TRANSACTION = { timeLow: 0, offsetInRun: 1, size: 2, session: 3 } as const;

/** Transactions that have consecutive zxids and are in one file. Their rows leave out what they share. */
interface Run {
  first: number;
  end: number;
  epoch: number;
  counter: number;
  log: LogFile;
  /** The upper 32 bits of their times, which change every 50 days. */
  timeHigh: number;
  /** Where the first one's payload is in the log. */
  offset: number;
}

/** The transactions of a segment, numbered from 0. Those that failed or changed nothing are here too. */
export class TransactionTable {
  readonly #rows = new IntTable(TRANSACTION);
  readonly #runs: Run[] = [];
  #lastFound: Run | undefined;

  get length(): number {
    return this.#rows.length;
  }

  /** A log can count more than once, as when it has several epochs. */
  get logCount(): number {
    return this.#runs.length;
  }

  /** `session` is a number in the segment's `sessions`, or `NONE` for a transaction outside its scope. */
  add(reader: LogReader, session: number): number {
    const { epoch, log, cursor, payload, payloadOffset } = reader;
    const timeHigh = cursor.view.getInt32(payload + PAYLOAD.time);
    const transaction = this.#rows.add();
    let run = this.#runs[this.#runs.length - 1];
    if (run?.epoch !== epoch || run.log !== log || run.timeHigh !== timeHigh || payloadOffset - run.offset >= 2 ** 31) {
      run = { first: transaction, end: 0, epoch, counter: reader.counter, log, timeHigh, offset: payloadOffset };
      this.#runs.push(run);
    }
    run.end = transaction + 1;
    this.#rows.set(transaction, TRANSACTION.timeLow, cursor.view.getInt32(payload + PAYLOAD.time + 4));
    this.#rows.set(transaction, TRANSACTION.offsetInRun, payloadOffset - run.offset);
    this.#rows.set(transaction, TRANSACTION.size, cursor.end - payload);
    this.#rows.set(transaction, TRANSACTION.session, session);
    return transaction;
  }

  timeOf(transaction: number): number {
    return this.#runOf(transaction).timeHigh * 2 ** 32 + (this.#rows.get(transaction, TRANSACTION.timeLow) >>> 0);
  }

  /** The bytes of its payload. */
  sizeOf(transaction: number): number {
    return this.#rows.get(transaction, TRANSACTION.size);
  }

  sessionOf(transaction: number): number {
    return this.#rows.get(transaction, TRANSACTION.session);
  }

  logOf(transaction: number): LogFile {
    return this.#runOf(transaction).log;
  }

  zxidOf(transaction: number): bigint {
    const { first, epoch, counter } = this.#runOf(transaction);
    return zxidFrom(epoch, counter + transaction - first);
  }

  writeZxid(transaction: number, target: DataView, offset: number): void {
    const { first, epoch, counter } = this.#runOf(transaction);
    target.setUint32(offset, epoch);
    target.setUint32(offset + 4, counter + transaction - first);
  }

  writeTime(transaction: number, target: DataView, offset: number): void {
    target.setInt32(offset, this.#runOf(transaction).timeHigh);
    target.setInt32(offset + 4, this.#rows.get(transaction, TRANSACTION.timeLow));
  }

  positionOf(transaction: number): LogPosition {
    return { zxid: hexOf(this.zxidOf(transaction)), time: this.timeOf(transaction) };
  }

  /** A part of its payload, which is valid only until the next call. */
  read(transaction: number, start: number, length: number): Buffer {
    const { log, offset } = this.#runOf(transaction);
    return log.read(offset + this.#rows.get(transaction, TRANSACTION.offsetInRun) + start, length);
  }

  /** How many have this zxid or an earlier one. */
  countUpTo(zxid: bigint): number {
    return firstPassing(this.length, (transaction) => this.zxidOf(transaction) > zxid);
  }

  /** It looks at each in turn, because the leader's clock can go backwards. */
  firstLaterThan(time: number): number {
    for (let transaction = 0; transaction < this.length; transaction++)
      if (this.timeOf(transaction) > time) return transaction;
    return NONE;
  }

  #runOf(transaction: number): Run {
    const last = this.#lastFound;
    return last && last.first <= transaction && transaction < last.end ? last : this.#findRun(transaction);
  }

  #findRun(transaction: number): Run {
    const runs = this.#runs;
    this.#lastFound = runs[firstPassing(runs.length, (index) => (runs[index] as Run).first > transaction) - 1] as Run;
    return this.#lastFound;
  }
}
