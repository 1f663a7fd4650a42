import type { Zoodeck } from '@/lib/sdk';

interface Setting {
  hosts: string;
  clients: [Zoodeck, ...Zoodeck[]];
  size: number;
}

/** Sets itself up, and gives the way to run a round. Warm-ups have negative numbers. */
export type Workload = (setting: Setting) => Promise<(round: number) => Promise<number[]>>;
