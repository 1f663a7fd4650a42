import { z } from 'zod';
import { field } from '../schemas/fields';
import { configRootSchema, errorSchema, pathsSchema, userRightsSchema } from '../schemas/shared';
import { layoutSummarySchema } from '../services/output-schemas';

export const clusterStatusSchema = z.object({
  name: field.name,
  hosts: field.address,
  chroot: field.path,
  rights: userRightsSchema,
  demo: z.object({ slotPrefix: field.path }).nullable(),
  configRoots: z.array(configRootSchema),
  seesFirstConfigRoot: z.boolean(),
  lockRoots: pathsSchema,
  serviceRoots: pathsSchema,
  serviceLayouts: z.array(layoutSummarySchema),
  connection: z.object({ up: z.boolean().optional(), since: z.number(), error: errorSchema.optional() }),
});

export const storeStatusSchema = z.object({ fault: z.object({ error: errorSchema, since: z.number() }).optional() });

/** An error in the settings holds no value, and masking would take `password: It is missing.` for one. */
const settingsErrorSchema = z.object({
  code: errorSchema.shape.code,
  details: z.record(
    field.name,
    z.union([field.alreadyMasked, z.number()]),
  ) as z.ZodType as typeof errorSchema.shape.details,
});

export const settingsStatusSchema = z.object({ loadedAt: z.number(), failure: settingsErrorSchema.optional() });

export const clusterListSchema = z.object({
  clusters: z.array(
    z.object({
      name: field.name,
      colour: field.text.optional(),
      rights: userRightsSchema,
      up: z.boolean(),
      hasFiles: z.boolean(),
      hasServers: z.boolean(),
    }),
  ),
  setup: z.enum(['unnamed', 'named', 'several']),
});
