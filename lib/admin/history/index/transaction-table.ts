import type { LogPosition } from '../../../model/history';
import type { LogFile } from '../files/log-file';
import { type LogReader, PAYLOAD } from '../files/log-reader';
import { hexOf } from '../instant';
import { firstPassing, IntTable, NONE } from './int-table';

const TRANSACTION = { time: 0, timeLow: 1, offset: 2, offsetLow: 3, size: 4, session: 5 } as const;

/** Transactions that have consecutive zxids and are in one file. */
interface Run {
  first: number;
  epoch: number;
  counter: number;
  log: LogFile;
}

/** The transactions of a segment, numbered from 0. Those that failed or changed nothing are here too. */
export class TransactionTable {
  readonly #rows = new IntTable(TRANSACTION);
  readonly #runs: Run[] = [];

  get length(): number {
    return this.#rows.length;
  }

  /** A log that has several epochs counts once for each. */
  get logCount(): number {
    return this.#runs.length;
  }

  /** `session` is a number in the segment's `sessions`, or `NONE` for a transaction outside its scope. */
  add(reader: LogReader, session: number): number {
    const { epoch, log, cursor, payload } = reader;
    const transaction = this.#rows.add();
    const run = this.#runs[this.#runs.length - 1];
    if (run?.epoch !== epoch || run.log !== log)
      this.#runs.push({ first: transaction, epoch, counter: reader.counter, log });
    this.#rows.set(transaction, TRANSACTION.time, cursor.view.getInt32(payload + PAYLOAD.time));
    this.#rows.set(transaction, TRANSACTION.timeLow, cursor.view.getInt32(payload + PAYLOAD.time + 4));
    this.#rows.setLong(transaction, TRANSACTION.offset, reader.payloadOffset);
    this.#rows.set(transaction, TRANSACTION.size, cursor.end - payload);
    this.#rows.set(transaction, TRANSACTION.session, session);
    return transaction;
  }

  timeOf(transaction: number): number {
    return this.#rows.getLong(transaction, TRANSACTION.time);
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
    return (BigInt(epoch) << 32n) + BigInt(counter + transaction - first);
  }

  writeZxid(transaction: number, target: DataView, offset: number): void {
    const { first, epoch, counter } = this.#runOf(transaction);
    target.setUint32(offset, epoch);
    target.setUint32(offset + 4, counter + transaction - first);
  }

  writeTime(transaction: number, target: DataView, offset: number): void {
    target.setInt32(offset, this.#rows.get(transaction, TRANSACTION.time));
    target.setInt32(offset + 4, this.#rows.get(transaction, TRANSACTION.timeLow));
  }

  positionOf(transaction: number): LogPosition {
    return { zxid: hexOf(this.zxidOf(transaction)), time: this.timeOf(transaction) };
  }

  /** A part of its payload, which is valid only until the next call. */
  read(transaction: number, start: number, length: number): Buffer {
    return this.logOf(transaction).read(this.#rows.getLong(transaction, TRANSACTION.offset) + start, length);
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
    const runs = this.#runs;
    return runs[firstPassing(runs.length, (index) => (runs[index] as Run).first > transaction) - 1] as Run;
  }
}
