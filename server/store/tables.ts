import type { Kysely } from 'kysely';

/**
 * The rows of each table, by its name. The file that queries a table adds it:
 * `declare module './tables' { interface Tables { notes: NoteRow } }`.
 */
// biome-ignore lint/suspicious/noEmptyInterface: other files extend it
export interface Tables {}

/**
 * Builds and runs queries, with the same results on either database: integers and sums are numbers, truth values are 1
 * or 0, bytes are a `Uint8Array`, and text sorts by its bytes.
 */
export type Queries = Kysely<Tables>;
