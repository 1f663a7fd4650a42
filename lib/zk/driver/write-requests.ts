import { isUint8Array } from 'node:util/types';
import { ZoodeckError } from '../../model/errors/library';
import { parentOf } from '../../model/paths';
import { type AclEntry, hexOf, type NodeData, OPEN_ACL, type Stat } from '../../model/znode';
import { ANY_VERSION, checkedInRange, MAX_INT32 } from '../limits';
import type { CreatedNode, WriteOp, WriteResult } from '../types';
import type { Chroot } from './chroot';
import { OP, STATUS } from './protocol';
import type { ReplyReader } from './reply-reader';
import { type EncodedRequest, errorForStatus, type FailedOp } from './request';
import { RequestWriter } from './request-writer';

type Op<Type extends WriteOp['type']> = Extract<WriteOp, { type: Type }>;

const MAX_TTL = 2 ** 40 - 1;
const OPCODES = { setData: OP.SET_DATA, delete: OP.DELETE, check: OP.CHECK };
const FLAGS = { persistent: 0, ephemeral: 1, sequential: 2, container: 4, ttl: 5, sequentialTtl: 6 };

/**
 * Never as `create2`, which would return the whole stat: a 3.4 server anywhere in the ensemble could not apply it. A
 * container or a TTL node goes in a transaction. A 3.4 leader refuses that, but for a bare opcode that it does not know,
 * it drops the follower which forwarded it.
 */
export function create(chroot: Chroot, op: Op<'create'>): EncodedRequest<CreatedNode> {
  if (opcodeOf(op) === OP.CREATE) {
    return singleOpRequest(chroot, op, (reply, zxid) => createdNode(chroot.fromServer(reply.string()), zxid));
  }
  const toError = (status: number) => singleOpError(chroot, op, status);
  const { ifRefused: _, ...transaction } = multi(chroot, [op]);
  return { ...transaction, decode: (reply, zxid) => createdNode(decodeResult(chroot, op, reply, toError).path, zxid) };
}

function createdNode(path: string, zxid: bigint): CreatedNode {
  const czxid = hexOf(zxid);
  return { path, stat: { czxid, mzxid: czxid, version: 0, aversion: 0 } };
}

/** The refusal of the opcode that creates a container, or of the one for a TTL node. */
export function tooOldToCreate(opcode: number): ZoodeckError {
  return new ZoodeckError('SERVER_TOO_OLD', { variant: opcode === OP.CREATE_TTL ? 'ttl' : 'container' });
}

export function setData(chroot: Chroot, op: Op<'setData'>): EncodedRequest<Stat> {
  return singleOpRequest(chroot, op, (reply) => reply.stat());
}

export function remove(chroot: Chroot, op: Op<'delete'>): EncodedRequest<void> {
  return singleOpRequest(chroot, op, () => {});
}

export function setAcl(chroot: Chroot, path: string, acl: readonly AclEntry[], version?: number): EncodedRequest<Stat> {
  return {
    opcode: OP.SET_ACL,
    writes: [{ type: 'setAcl', path, acl, version }],
    body: new RequestWriter().string(chroot.toServer(path)).acl(acl).int(versionOf(version)).bytes,
    decode: (reply) => reply.stat(),
    toError: (status) => errorForStatus(status, { path }),
  };
}

export function multi(chroot: Chroot, ops: readonly WriteOp[]): EncodedRequest<WriteResult[]> {
  const writer = new RequestWriter();
  for (const op of ops) encode(writer.multiHeader(opcodeOf(op)), chroot, op);
  const sent = [...ops];
  const extendedCreate = sent
    .map(opcodeOf)
    .find((opcode) => opcode === OP.CREATE_CONTAINER || opcode === OP.CREATE_TTL);
  return {
    opcode: OP.MULTI,
    writes: sent,
    extendedCreate,
    body: writer.endOfMulti().bytes,
    decode: (reply) =>
      sent.map((op, index) =>
        decodeResult(chroot, op, reply, (status) => writeErrorForStatus(chroot, op, status, { path: op.path, index })),
      ),
    toError: (status) =>
      extendedCreate && status === STATUS.MARSHALLING_ERROR
        ? tooOldToCreate(extendedCreate)
        : errorForStatus(status, { path: sent[0]?.path ?? '/' }),
  };
}

function decodeResult(
  chroot: Chroot,
  op: WriteOp,
  reply: ReplyReader,
  toError: (status: number) => ZoodeckError,
): WriteResult {
  const { path } = op;
  switch (reply.multiHeader()) {
    case OP.ERROR: {
      // In a refused transaction, the ops before the one that failed say OK.
      const status = reply.int();
      if (status !== STATUS.OK) throw toError(status);
      return { path };
    }
    case OP.CREATE:
      return { path: chroot.fromServer(reply.string()) };
    case OP.CREATE2: {
      // Whether a stat follows depends on the server's version, so none is passed on.
      const created = chroot.fromServer(reply.string());
      reply.stat();
      return { path: created };
    }
    case OP.SET_DATA:
      return { path, stat: reply.stat() };
    default:
      return { path };
  }
}

function singleOpRequest<Result>(
  chroot: Chroot,
  op: WriteOp,
  decode: EncodedRequest<Result>['decode'],
): EncodedRequest<Result> {
  return {
    opcode: opcodeOf(op),
    writes: [op],
    body: encode(new RequestWriter(), chroot, op).bytes,
    decode,
    toError: (status) => singleOpError(chroot, op, status),
  };
}

function singleOpError(chroot: Chroot, op: WriteOp, status: number): ZoodeckError {
  const isParentMissing = op.type === 'create' && status === STATUS.NO_NODE;
  return writeErrorForStatus(chroot, op, status, { path: isParentMissing ? parentOf(op.path) : op.path });
}

function writeErrorForStatus(chroot: Chroot, op: WriteOp, status: number, failedOp: FailedOp): ZoodeckError {
  if (op.type === 'create' && status === STATUS.UNIMPLEMENTED) return new ZoodeckError('TTL_DISABLED', failedOp);
  if (op.type === 'create' && status === STATUS.NO_NODE && parentOf(op.path) === '/') {
    return new ZoodeckError('NO_CHROOT', { ...failedOp, chroot: chroot.prefix });
  }
  return errorForStatus(status, failedOp);
}

function opcodeOf(op: WriteOp): number {
  if (op.type !== 'create') return OPCODES[op.type];
  if (op.ttl !== undefined) return OP.CREATE_TTL;
  return op.mode === 'container' ? OP.CREATE_CONTAINER : OP.CREATE;
}

function encode(writer: RequestWriter, chroot: Chroot, op: WriteOp): RequestWriter {
  if (op.type === 'create') return encodeCreate(writer, chroot, op);
  writer.string(chroot.toServer(op.path));
  if (op.type === 'setData') writer.buffer(dataOf(op));
  return writer.int(versionOf(op.version));
}

function encodeCreate(writer: RequestWriter, chroot: Chroot, op: Op<'create'>): RequestWriter {
  const { mode = 'persistent', sequential = false, ttl, acl = OPEN_ACL } = op;
  if ((ttl !== undefined && mode !== 'persistent') || (sequential && mode === 'container')) {
    throw new ZoodeckError('BAD_NODE_MODE', { path: op.path });
  }
  writer.string(chroot.toServer(op.path, sequential)).buffer(dataOf(op)).acl(acl);
  if (ttl === undefined) return writer.int(FLAGS[mode] | (sequential ? FLAGS.sequential : 0));
  return writer.int(sequential ? FLAGS.sequentialTtl : FLAGS.ttl).long(BigInt(checkedInRange('ttl', ttl, 1, MAX_TTL)));
}

function dataOf({ path, data }: { path: string; data: NodeData }): NodeData {
  if (data !== null && !isUint8Array(data)) throw new ZoodeckError('DATA_NOT_BYTES', { path });
  return data;
}

/** A version that has been raised 2^31 times is negative. */
function versionOf(version = ANY_VERSION): number {
  return checkedInRange('version', version, -MAX_INT32 - 1, MAX_INT32);
}
