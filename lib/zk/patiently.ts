import { ZoodeckError } from '../model/problems';
import { retrying } from './retrying';
import type { Connection, Session } from './types';

const PATIENCE_MS = 20_000;

export type Patiently = <Result>(call: () => Promise<Result>) => Promise<Result>;

/** For the calls of one piece of work: each is repeated through a short outage, until one outage has been too long. */
export function patienceWith(zk: Connection | Session, hosts: string): Patiently {
  let hasGivenUp = false;
  return async (call) => {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    try {
      return await (hasGivenUp ? call() : retrying(zk, call, { signal }));
    } catch (error) {
      if (error !== signal.reason) throw error;
      hasGivenUp = true;
      throw new ZoodeckError('UNAVAILABLE', { hosts });
    }
  };
}
