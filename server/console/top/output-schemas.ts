import { z } from 'zod';
import { notesSchema, spanSchema } from '../history/schemas';
import { sessionIdentitySchema } from '../history/sessions/schemas';
import { field } from '../schemas/fields';
import { errorSchema } from '../schemas/shared';

const known = z.number().nullable();
const pattern = z.object({ pattern: field.path, path: field.path });
const counts = { writes: z.number(), bytes: z.number() };
const growth = { nodes: z.number(), bytes: z.number() };
const sessionWrites = z.object({ session: field.name.nullable(), ...counts });

export const topReportSchema = z.object({
  ...counts,
  span: spanSchema.nullable(),
  pathless: z
    .object({ failed: z.number(), failedBytes: z.number(), sessionsOpened: z.number(), sessionBytes: z.number() })
    .nullable(),
  growth: z.object(growth),
  isGrowthPartial: z.boolean(),
  paths: z.array(pattern.extend({ ...counts, sessions: z.array(sessionWrites) })),
  sessions: z.array(sessionWrites.extend({ failed: z.number(), paths: z.array(pattern.extend(counts)) })),
  subtrees: z.array(pattern.extend(growth)),
  identities: z.record(field.name, sessionIdentitySchema),
});

export const serverLoadSchema = z.object({
  seconds: z.number(),
  transactionsPerSecond: known,
  bytesPerSecond: known,
  nodes: known,
  nodesPerSecond: known,
  dataBytes: known,
  dataBytesPerSecond: known,
  disks: z.array(z.object({ server: field.address, bytes: z.number(), logBytes: known })),
  topLevel: z.array(z.object({ path: field.path, writesPerSecond: z.number(), bytesPerSecond: z.number() })).nullable(),
  clients: z
    .array(
      z.object({
        session: field.name,
        address: field.address,
        server: field.address,
        packetsPerSecond: z.number(),
        operations: z.array(field.name),
        wasWriting: z.boolean(),
      }),
    )
    .nullable(),
  notes: notesSchema,
});

const sampledPaths = z.array(
  pattern.extend({
    writes: z.number(),
    creates: z.number(),
    deletes: z.number(),
    estimatedBytes: known,
    owners: z.array(field.name),
  }),
);

export const sampleStateSchema = z.object({
  result: z
    .object({
      seconds: z.number(),
      writes: z.number(),
      paths: z.object({ bytes: sampledPaths, count: sampledPaths }),
      subtrees: z.array(pattern.extend({ nodes: z.number() })),
      notes: notesSchema,
    })
    .optional(),
  ended: z.boolean(),
  error: errorSchema.optional(),
});
