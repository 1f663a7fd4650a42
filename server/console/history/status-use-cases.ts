import { z } from 'zod';
import { emptyInputSchema } from '@/lib/model/input-schemas';
import { defineTopic } from '../define-use-case';
import { errorSchema } from '../schemas/shared';
import { SUMMARY_INTERVAL_MS, sourceFromEvents } from '../sources';
import { NO_HISTORY } from './cluster-history';
import { notesSchema, spanSchema } from './schemas';

export const historyStatusUseCases = {
  'history.status': defineTopic({
    needs: 'records',
    input: emptyInputSchema,
    output: z.object({
      state: z.enum(['none', 'indexing', 'ready', 'failed']),
      indexed: z.number(),
      trees: z.array(spanSchema),
      changes: z.array(spanSchema),
      notes: notesSchema,
      error: errorSchema.optional(),
    }),
    intervalMs: SUMMARY_INTERVAL_MS,
    paths: () => [],
    source: (_, { history }, rights) =>
      sourceFromEvents(
        (listener) => history?.onChange(listener) ?? (() => {}),
        async () => history?.status(rights) ?? NO_HISTORY,
      ),
  }),
};
