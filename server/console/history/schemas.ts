/** The inputs and outputs that the use cases of the past share. */
import { z } from 'zod';
import { CHANGE_TYPES } from '@/lib/model/history';
import { field } from '../schemas/fields';
import { errorSchema } from '../schemas/shared';

export { instantSchema } from '@/lib/model/input-schemas';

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
