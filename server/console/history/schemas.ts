/** The inputs and outputs that the use cases of the past share. */
import { z } from 'zod';
import { CHANGE_TYPES } from '@/lib/model/history';
import { hexIdSchema } from '@/lib/model/input-schemas';
import { field } from '../schemas/fields';
import { errorSchema } from '../schemas/shared';

/** The latest time that a `Date` can hold. */
const MAX_TIME = 8.64e15;

export const instantSchema = z.union([
  z.strictObject({ zxid: hexIdSchema }),
  z.strictObject({ time: z.int().min(0).max(MAX_TIME) }),
]);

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
