/** A zxid is a leader's epoch in its upper 32 bits, and that leader's count of transactions in the lower 32. */
import type { HexId } from '../model/znode';

/** Every election raises it. */
export const epochOf = (zxid: bigint | HexId) => Number(BigInt(zxid) >> 32n);

export const counterOf = (zxid: bigint) => Number(BigInt.asUintN(32, zxid));

export const zxidFrom = (epoch: number, counter: number) => (BigInt(epoch) << 32n) + BigInt(counter);
