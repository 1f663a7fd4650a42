import { z } from 'zod';
import { mapFields } from '@/server/console/schemas/map-fields';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** A custom schema says in its metadata what it takes. */
export function jsonSchemaOf(schema: z.core.$ZodType, io: 'input' | 'output'): JsonSchema {
  const { $schema: _, ...converted } = z.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    override({ jsonSchema }) {
      // A later release may add fields to an answer.
      if (io === 'output' && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });
  return converted;
}

export function toBase64({ buffer, byteOffset, byteLength }: Uint8Array): string {
  return Buffer.from(buffer, byteOffset, byteLength).toString('base64');
}

/** An answer of the gate in the form that its schema has in JSON, where bytes are base64. */
export function toJson<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  return mapFields(schema, value, {
    map: (field) => (field instanceof Uint8Array ? toBase64(field) : field),
    mapUndeclared: (field) => field,
  }) as z.output<Schema>;
}
