import { z } from 'zod';
import { field, phraseSchema } from '../../schemas/fields';
import { pathsSchema } from '../../schemas/shared';
import { systemProcessSchema } from '../../sessions/output-schemas';
import { changeSchema, positionSchema } from '../schemas';

export const sessionIdentitySchema = z.object({
  isOwn: z.boolean(),
  address: field.address.optional(),
  server: field.address.optional(),
  clientName: field.address.optional(),
  process: systemProcessSchema.optional(),
  auditUsers: z.array(field.text).optional(),
});

export const authorSchema = sessionIdentitySchema.extend({
  user: field.text.optional(),
  action: phraseSchema.optional(),
});

export const authoredChangeSchema = changeSchema.extend({ author: authorSchema.nullable() });

export const pastSessionSchema = sessionIdentitySchema.extend({
  id: field.name,
  life: z
    .object({
      serverId: z.number(),
      timeout: z.number().optional(),
      began: positionSchema.optional(),
      ended: positionSchema.extend({ hasExpired: z.boolean() }).optional(),
      isOpen: z.boolean(),
      owned: pathsSchema,
      omitted: z.number(),
    })
    .optional(),
});
