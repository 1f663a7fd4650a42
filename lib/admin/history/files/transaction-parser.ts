import { DamagedData, type JuteCursor } from './jute-cursor';
import { PAYLOAD } from './log-reader';
import { DIGEST_VERSION } from './snapshot-file';

export const OPCODE = {
  closeSession: -11,
  createSession: -10,
  error: -1,
  create: 1,
  delete: 2,
  setData: 5,
  setAcl: 7,
  check: 13,
  multi: 14,
  create2: 15,
  reconfig: 16,
  createContainer: 19,
  deleteContainer: 20,
  createTtl: 21,
} as const;

const DIGEST_BYTES = 12;
const SLASH = 0x2f;

/** One write. Its path, data and ACL are ranges of the cursor's bytes. */
export class Operation {
  /** `create2` and `reconfig` are given as `create` and `setData`, which they do not differ from. */
  opcode = 0;
  pathStart = 0;
  pathLength = 0;
  dataStart = 0;
  dataLength = 0;
  aclStart = 0;
  aclLength = 0;
  isEphemeral = false;
  /** The new version, the parent's new counter (-1 if the log has none), or the session's timeout. */
  value = 0;
  ttl = 0;
}

/**
 * Reads a payload as the writes that it stands for. A transaction that failed has none, and the end of a session comes
 * after a delete for each node that it lists. Its results are reused, since there are millions.
 */
export class TransactionParser {
  readonly operations: Operation[] = [];
  count = 0;
  opcode = 0;
  /** Where the digest of the tree after it is in the cursor's bytes, or -1. */
  digestStart = -1;
  /** Set for good by the end of a session that does not list its nodes, as before 3.6. */
  hasMetUnlistedDeletes = false;

  /** The cursor must span the payload. It throws `DamagedData` for one that no known server writes. */
  parse(cursor: JuteCursor): void {
    cursor.skip(PAYLOAD.opcode);
    this.count = 0;
    this.opcode = cursor.int();
    if (this.opcode === OPCODE.multi) this.#parseMulti(cursor);
    else this.#parseBody(cursor, this.opcode);
    this.digestStart = isAtDigest(cursor) ? cursor.offset + 4 : -1;
  }

  #parseMulti(cursor: JuteCursor): void {
    const { end } = cursor;
    let hasFailed = false;
    for (let left = cursor.int(); left > 0; left--) {
      const opcode = cursor.int();
      const start = cursor.skip(cursor.int());
      cursor.end = cursor.offset;
      cursor.offset = start;
      this.#parseBody(cursor, opcode);
      cursor.offset = cursor.end;
      cursor.end = end;
      hasFailed ||= opcode === OPCODE.error;
    }
    // The parts before the one that failed are logged as if they had succeeded.
    if (hasFailed) this.count = 0;
  }

  #parseBody(cursor: JuteCursor, opcode: number): void {
    switch (opcode) {
      case OPCODE.setData:
      case OPCODE.reconfig: {
        const operation = this.#addWithPath(cursor, OPCODE.setData);
        readData(cursor, operation);
        operation.value = cursor.int();
        return;
      }
      case OPCODE.create:
      case OPCODE.create2:
      case OPCODE.createContainer:
      case OPCODE.createTtl: {
        const operation = this.#addWithPath(cursor, opcode === OPCODE.create2 ? OPCODE.create : opcode);
        readData(cursor, operation);
        readAcl(cursor, operation);
        operation.isEphemeral = operation.opcode === OPCODE.create && cursor.bool();
        operation.value = cursor.bytesLeft > 0 ? cursor.int() : -1;
        if (opcode === OPCODE.createTtl) operation.ttl = Number(cursor.long());
        return;
      }
      case OPCODE.delete:
      case OPCODE.deleteContainer:
        this.#addWithPath(cursor, opcode);
        return;
      case OPCODE.setAcl: {
        const operation = this.#addWithPath(cursor, opcode);
        readAcl(cursor, operation);
        operation.value = cursor.int();
        return;
      }
      case OPCODE.createSession:
        this.#add(opcode).value = cursor.int();
        return;
      case OPCODE.closeSession:
        if (cursor.bytesLeft > 0 && !isAtDigest(cursor)) {
          for (let left = cursor.int(); left > 0; left--) this.#addWithPath(cursor, OPCODE.delete);
        } else this.hasMetUnlistedDeletes = true;
        this.#add(opcode);
        return;
      case OPCODE.check:
        cursor.skipBuffer();
        cursor.skip(4);
        return;
      case OPCODE.error:
        cursor.skip(4);
        return;
      default:
        throw new DamagedData('damaged');
    }
  }

  #add(opcode: number): Operation {
    if (this.count === this.operations.length) this.operations.push(new Operation());
    const operation = this.operations[this.count++] as Operation;
    operation.opcode = opcode;
    return operation;
  }

  #addWithPath(cursor: JuteCursor, opcode: number): Operation {
    const operation = this.#add(opcode);
    operation.pathLength = cursor.int();
    operation.pathStart = cursor.skip(operation.pathLength);
    if (operation.pathLength === 0 || cursor.view.getUint8(operation.pathStart) !== SLASH)
      throw new DamagedData('damaged');
    return operation;
  }
}

function readData(cursor: JuteCursor, operation: Operation): void {
  operation.dataStart = cursor.offset + 4;
  operation.dataLength = cursor.skipBuffer();
}

function readAcl(cursor: JuteCursor, operation: Operation): void {
  operation.aclStart = cursor.offset;
  cursor.skipAcl();
  operation.aclLength = cursor.offset - operation.aclStart;
}

function isAtDigest({ bytesLeft, view, offset }: JuteCursor): boolean {
  return bytesLeft === DIGEST_BYTES && view.getInt32(offset) === DIGEST_VERSION;
}
