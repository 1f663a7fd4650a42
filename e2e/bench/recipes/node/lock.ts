import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Zoodeck } from '@/lib/sdk';
import { millisecondsOf } from '../../sampling';
import type { Workload } from './workload';

/** In a round every client takes the lock `turns` times, asking again as soon as it has let go. */
export const lock: Workload = async ({ clients, size: turns }) => {
  let holders = 0;

  async function hold() {
    if (++holders > 1) throw new Error('Two held the lock at once');
    await yieldToOthers();
    holders--;
  }

  async function contend({ locks }: Zoodeck) {
    for (let turn = 0; turn < turns; turn++) await locks.withLock('/lock', {}, hold);
  }

  return async () => [await millisecondsOf(() => Promise.all(clients.map(contend)))];
};
