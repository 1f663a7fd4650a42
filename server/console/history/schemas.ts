/** The inputs and outputs that the use cases of the past share. */
import { z } from 'zod';
import type { ChangeFilter } from '@/lib/admin/history/types';
import { CHANGE_TYPES, type Instant } from '@/lib/model/history';
import { instantSchema } from '@/lib/model/input-schemas';
import { hexOf } from '@/lib/model/znode';
import { field } from '../schemas/fields';
import { errorSchema } from '../schemas/shared';

/** What happened after the instant `from`, up to and including `to`. */
export const periodSchema = z.object({ from: instantSchema.optional(), to: instantSchema.optional() });

export function toChangeRange({ from, to }: z.output<typeof periodSchema>): Pick<ChangeFilter, 'since' | 'until'> {
  return { since: from && instantAfter(from), until: to };
}

function instantAfter(instant: Instant): Instant {
  return 'time' in instant ? { time: instant.time + 1 } : { zxid: hexOf(BigInt(instant.zxid) + 1n) };
}

export const positionSchema = z.object({ zxid: field.name, time: z.number() });

export const spanSchema = z.object({ from: positionSchema, to: positionSchema });

export const notesSchema = z.array(errorSchema);

export const changeSchema = positionSchema.extend({
  index: z.number(),
  type: z.enum(CHANGE_TYPES),
  path: field.path.nullable(),
  session: field.name.nullable(),
  cause: z.enum(['sessionClosed', 'sessionExpired', 'cleanup']).optional(),
  version: z.number().optional(),
  dataLength: z.number().optional(),
  isUnconfirmed: z.boolean().optional(),
});
