/** What travels between the dashboard's server and its pages. It is MessagePack, because node data is bytes. */
import { decode, ExtensionCodec, encode } from '@msgpack/msgpack';
import type { Outcome } from './outcome';
import { applyPatch, isRecord, type Patch } from './patch';

export interface ClientEvents {
  subscribe(id: number, topic: string, input: unknown): void;
  unsubscribe(id: number): void;
}

export interface ServerEvents {
  /** Names the process that this socket is on. */
  replica(id: string): void;
  /**
   * An encoded patch to the outcome that the subscription's earlier frames gave. The first holds a whole outcome.
   * The next is held back until this one is acknowledged.
   */
  frame(id: number, frame: Encoded, acknowledge: () => void): void;
}

type Encoded = Uint8Array | ArrayBuffer;

/** The decoder refuses a field named `__proto__`, which an instance's metadata may have. So that goes as a list. */
const extensionCodec = new ExtensionCodec();
extensionCodec.register({
  type: 0,
  encode: (value) => (isRecord(value) && Object.hasOwn(value, '__proto__') ? pack(Object.entries(value)) : null),
  decode: (encoded) => Object.fromEntries(unpack<[string, unknown][]>(encoded)),
});

function pack(value: unknown): Uint8Array<ArrayBuffer> {
  return encode(value, { extensionCodec, ignoreUndefined: true });
}

function unpack<Value>(encoded: Encoded): Value {
  return decode(encoded, { extensionCodec }) as Value;
}

export const encodeOutcome: (outcome: Outcome<unknown>) => Uint8Array<ArrayBuffer> = pack;
export const decodeOutcome: <Value>(encoded: Encoded) => Outcome<Value> = unpack;
export const encodeFrame: (patch: Patch) => Uint8Array = pack;

/** The outcome of a subscription after one more frame. */
export function applyFrame<State>(outcome: Outcome<State> | undefined, frame: Encoded): Outcome<State> {
  return applyPatch(outcome, unpack(frame)) as Outcome<State>;
}
