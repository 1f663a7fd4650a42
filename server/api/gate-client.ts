import { ZoodeckError } from '@/lib/model/errors';
import type { Outcome } from '@/lib/model/outcome';
import type * as types from '@/server/console/bridge-types';
import type { StreamedFile } from '@/server/console/define-use-case';
import type { AuthorizedTopic, Gate, UseCaseCall } from '@/server/console/gate';
import { ApiError } from './errors';

/** A topic says nothing during an outage, and a call must not wait for ever. */
const FIRST_STATE_SECONDS = 15;

/** Calls the gate for one request: as its user, in its cluster and at its instant. A failed outcome is thrown. */
export class GateClient {
  constructor(
    private readonly gate: Gate,
    private readonly call: Omit<UseCaseCall, 'name' | 'input'>,
    /** Aborts when the caller has gone, or the dashboard stops. */
    private readonly signal: () => AbortSignal,
  ) {}

  async query<Name extends types.QueryName>(name: Name, input: types.QueryInput<Name>) {
    return valueOrThrow(await this.gate.query({ ...this.call, name, input })) as types.QueryOutput<Name>;
  }

  async command<Name extends types.CommandName>(name: Name, input: types.CommandInput<Name>) {
    return valueOrThrow(await this.gate.command({ ...this.call, name, input })) as types.CommandOutput<Name>;
  }

  async download<Name extends types.DownloadName>(name: Name, input: types.DownloadInput<Name>): Promise<StreamedFile> {
    return valueOrThrow(await this.gate.download({ ...this.call, name, input }));
  }

  async upload<Name extends types.UploadName>(
    name: Name,
    input: types.UploadInput<Name>,
    bytes: AsyncIterable<Uint8Array>,
  ) {
    return valueOrThrow(await this.gate.upload({ ...this.call, name, input }, bytes)) as types.UploadOutput<Name>;
  }

  topic<Name extends types.TopicName>(name: Name, input: types.TopicInput<Name>): AuthorizedTopic {
    return valueOrThrow(this.gate.openTopic({ ...this.call, name, input }));
  }

  /** The first state of a topic that `isFinal` accepts. */
  async state<Name extends types.TopicName>(
    name: Name,
    input: types.TopicInput<Name>,
    isFinal: (state: types.TopicState<Name>) => boolean = () => true,
  ): Promise<types.TopicState<Name>> {
    const topic = this.topic(name, input);
    const signal = this.signal();
    signal.throwIfAborted();
    let stop = () => {};
    return new Promise<types.TopicState<Name>>((resolve, reject) => {
      const onAbort = () => reject(signal.reason);
      const deadline = firstStateDeadline(reject);
      const stopTopic = topic.start((outcome) => {
        clearTimeout(deadline);
        if (outcome.status !== 'ok') return reject(ZoodeckError.from(outcome.error));
        const state = outcome.value as types.TopicState<Name>;
        if (isFinal(state)) resolve(state);
      });
      signal.addEventListener('abort', onAbort);
      stop = () => {
        clearTimeout(deadline);
        signal.removeEventListener('abort', onAbort);
        stopTopic();
      };
    }).finally(() => stop());
  }

  /** The same client at a past instant, given as a zxid, a time or a phrase such as `2h ago`. */
  async at(instant: string): Promise<GateClient> {
    const { position } = await this.query('past.locate', { at: instant });
    return new GateClient(this.gate, { ...this.call, at: position.zxid }, this.signal);
  }
}

export function firstStateDeadline(onLate: (error: ApiError) => void): NodeJS.Timeout {
  const seconds = FIRST_STATE_SECONDS;
  return setTimeout(() => onLate(new ApiError('NOT_READ_IN_TIME', { seconds })), seconds * 1000);
}

export function valueOrThrow<Value>(outcome: Outcome<Value>): Value {
  if (outcome.status !== 'ok') throw ZoodeckError.from(outcome.error);
  return outcome.value;
}
