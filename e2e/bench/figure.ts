/** One line of the report: what Zoodeck measured, beside what it is held against. */
export interface Figure {
  work: string;
  unit: 'ms' | 's' | 'MB' | 'kB' | '/s' | '';
  value: number;
  /** Measured in the same run, in the same unit. */
  baseline?: { name: string; value: number };
  /** A bound on the ratio of the value to its baseline, or on the value itself where there is no baseline. */
  target?: { atMost: number } | { atLeast: number };
}

/** Starts what it needs, and leaves nothing running. */
export type Benchmark = () => Promise<Figure[]>;
