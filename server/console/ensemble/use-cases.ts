import { z } from 'zod';
import { emptyInputSchema } from '@/lib/model/input-schemas';
import { defineQuery, defineTopic } from '../define-use-case';
import { ensembleSchema, metricSampleSchema } from './output-schemas';

export const ensembleUseCases = {
  'ensemble.state': defineTopic({
    input: emptyInputSchema,
    output: ensembleSchema,
    paths: () => [],
    source: (_, { monitor }) => monitor.ensemble,
  }),

  /** Read once, and again after a break: between those, a page adds each state that it is sent. */
  'ensemble.history': defineQuery({
    input: z.object({ after: z.number() }),
    output: z.array(metricSampleSchema),
    paths: () => [],
    run: async ({ after }, { ensembleMetrics }) => ensembleMetrics.samples.filter(({ at }) => at > after),
  }),
};
