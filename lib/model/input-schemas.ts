import { z } from 'zod';
import { assertPath } from './paths';
import { PERMISSIONS } from './znode';

/** A path, or the start of one. The dashboard encrypts the secrets in such a field of an answer, and decrypts them in an input. */
export const pathStringSchema = z.string().meta({ 'x-content': 'path' });

/** Throws its own problem, which says more than a zod issue could, and in the user's language. */
export const nodePathSchema = pathStringSchema.transform((path) => {
  assertPath(path);
  return path;
});

const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array, 'Expected bytes');

export const nodeDataSchema = bytes.nullable();

export const hexIdSchema = z.string().regex(/^0x[0-9a-f]{1,16}$/);

/** The latest time that a `Date` can hold. */
const MAX_TIME = 8.64e15;

export const instantSchema = z.union([
  z.strictObject({ zxid: hexIdSchema }),
  z.strictObject({ time: z.int().min(0).max(MAX_TIME) }),
]);

/** A data or ACL version. It wraps after 2^31 changes, so every 32-bit number occurs, -1 included. */
export const nodeVersionSchema = z.int32();

export const emptyInputSchema = z.object({});

/** It is long enough for the path of a Dubbo node. */
export const filterSchema = z.string().max(10_000).default('');

/** Asks a topic for its last state even though ZooKeeper is out of reach. The page must then show the age of that state. */
export const lastKnownSchema = z.boolean().default(false);

export const aclEntriesSchema = z
  .array(z.object({ scheme: z.string(), id: z.string(), permissions: z.array(z.enum(PERMISSIONS)).readonly() }))
  .min(1)
  .readonly();
