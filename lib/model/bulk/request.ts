import { z } from 'zod';
import { instantSchema, nodePathSchema } from '../input-schemas';
import { isWithin } from '../paths';
import { COMPARE_LIMITS, nodeDifferenceSchema } from '../tree/comparison';
import { BULK_LIMITS } from './limits';

/** A random key under which a page can follow the planning of its preview. */
export const progressKeySchema = z.string().max(64);

const progressKey = progressKeySchema.optional();
const existing = z.enum(['skip', 'overwrite']);
const leaveCounters = z.boolean().optional();
const transfers = z
  .array(z.object({ from: nodePathSchema, to: nodePathSchema }))
  .min(1)
  .max(BULK_LIMITS.roots);

/** Takes differences below `path` from the cluster named `from`. */
const promoteRequestSchema = z
  .object({
    kind: z.literal('promote'),
    from: z.string(),
    path: nodePathSchema,
    nodes: z.array(nodeDifferenceSchema).min(1).max(COMPARE_LIMITS.listed),
    leaveCounters,
    progressKey,
  })
  .refine(({ path, nodes }) => nodes.every((node) => isWithin(node.path, path)), 'Every node must be within the path');

export type PromoteRequest = z.output<typeof promoteRequestSchema>;

/** Makes the subtree at `path` what it was. */
const restoreRequestSchema = z.object({
  kind: z.literal('restore'),
  path: nodePathSchema,
  /** An instant in the cluster's files, or a state that a pin has kept. */
  at: z.union([instantSchema, z.strictObject({ history: z.int(), reading: z.int() })]),
  prune: z.boolean().optional(),
  onlyNode: z.boolean().optional(),
  leaveCounters,
  progressKey,
});

export type RestoreRequest = z.output<typeof restoreRequestSchema>;

export const bulkRequestSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('delete'), paths: z.array(nodePathSchema).min(1).max(BULK_LIMITS.roots), progressKey }),
  z.object({ kind: z.literal('copy'), transfers, existing, leaveCounters, progressKey }),
  z.object({ kind: z.literal('move'), transfers, leaveCounters, progressKey }),
  z.object({
    kind: z.literal('import'),
    upload: z.string(),
    parent: nodePathSchema,
    existing,
    leaveCounters,
    progressKey,
  }),
  promoteRequestSchema,
  restoreRequestSchema,
]);

export type BulkRequest = z.output<typeof bulkRequestSchema>;

/** Of a change's roots, those that it writes. A copy only reads its sources. */
export function writtenPaths({ kind, paths }: { kind: string; paths: string[] }): string[] {
  return kind === 'copy' ? paths.filter((_, index) => index % 2 === 1) : paths;
}

/** The roots of all that it reads or writes. Each source comes just before its target. */
export function bulkRequestPaths(request: BulkRequest): string[] {
  if (request.kind === 'delete') return request.paths;
  if (request.kind === 'promote' || request.kind === 'restore') return [request.path];
  if (request.kind === 'import') return [request.parent];
  return request.transfers.flatMap(({ from, to }) => [from, to]);
}
