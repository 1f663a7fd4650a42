/** Transactions as a log stores them, so that they can be copied byte for byte. */
import type { ErrorInfo } from '../../../model/errors';
import type { DataFile } from '../files/data-files';
import { LogFile } from '../files/log-file';
import { LOG_HEADER_BYTES, LOG_MAGIC, LogReader, PAYLOAD, RECORD_HEADER_BYTES } from '../files/log-reader';
import { FORMAT_VERSION } from '../files/snapshot-file';

export type OnNote = (note: ErrorInfo) => void;

export interface LogRecord {
  zxid: bigint;
  /** With its checksum, length and end marker. */
  bytes: Buffer;
  /** Where it was read. */
  path: string;
  offset: number;
}

/** From the record at `offset`, or from the first. */
export function* readRecords(file: DataFile, onDamage: OnNote, offset?: number): Generator<LogRecord, undefined> {
  const reader = new LogReader(new LogFile(file), onDamage, offset);
  try {
    while (reader.next()) {
      const { zxid, record, payloadOffset } = reader;
      yield { zxid, bytes: Buffer.from(record), path: file.path, offset: payloadOffset - RECORD_HEADER_BYTES };
    }
  } finally {
    reader.log.close();
  }
}

export function encodeLog(records: readonly LogRecord[]): Buffer {
  const header = Buffer.alloc(LOG_HEADER_BYTES);
  header.writeInt32BE(FORMAT_VERSION, header.writeInt32BE(LOG_MAGIC));
  return Buffer.concat([header, ...records.map(({ bytes }) => bytes)]);
}

/** By session, zxid and time. The rest can differ between members, since not all of them need log a digest. */
export function isSameTransaction(a: LogRecord, b: LogRecord): boolean {
  const headerOf = ({ bytes }: LogRecord) => bytes.subarray(RECORD_HEADER_BYTES, RECORD_HEADER_BYTES + PAYLOAD.opcode);
  return headerOf(a).equals(headerOf(b));
}
