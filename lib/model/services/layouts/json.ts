import { z } from 'zod';
import type { Metadata } from '../types';

/** Any JSON object, untouched. `z.record` would drop a key named `__proto__`. */
export const objectSchema = z.custom<Record<string, unknown>>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
);

export function toMetadata(fields: Record<string, unknown>): Metadata {
  return Object.fromEntries(
    Object.entries(fields).map(([key, value]) => [key, typeof value === 'string' ? value : JSON.stringify(value)]),
  );
}
