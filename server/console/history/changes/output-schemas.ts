import { z } from 'zod';
import { CHANGE_TYPES } from '@/lib/model/history';
import { DIFFERENCE_KINDS } from '@/lib/model/history-views';
import { field } from '../../schemas/fields';
import { positionSchema } from '../schemas';
import { authoredChangeSchema } from '../sessions/schemas';
import { maskedVersionsSchema } from '../version-pair';

export const changePageSchema = z.object({ entries: z.array(authoredChangeSchema), hasOlder: z.boolean() });

export const changeCountsSchema = z.object({
  start: z.number(),
  step: z.number(),
  bars: z.number(),
  series: z.array(z.object({ type: z.enum(CHANGE_TYPES), counts: z.array(z.number()) })),
});

export const openedChangeSchema = z.object({
  change: authoredChangeSchema,
  versions: maskedVersionsSchema.optional(),
  burst: z
    .object({ root: field.path, isRootDeleted: z.boolean(), count: z.number(), first: positionSchema })
    .optional(),
});

export const deletedChildrenSchema = z.object({
  rows: z.array(z.object({ path: field.path, deletedAt: z.number(), hadChildren: z.boolean() })),
  hasMore: z.boolean(),
});

export const instantComparisonSchema = z.object({
  from: positionSchema,
  to: positionSchema,
  differences: z.array(z.object({ path: field.path, kinds: z.array(z.enum(DIFFERENCE_KINDS)) })),
  total: z.number(),
  counts: z.object({ removed: z.number(), added: z.number(), changed: z.number(), acl: z.number() }),
  hidden: z.number(),
});
