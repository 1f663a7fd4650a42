import { z } from 'zod';
import { DECODED_FORMATS } from '@/lib/model/node-data/decoded-view';
import { PERMISSIONS } from '@/lib/model/znode';
import { field } from '../schemas/fields';
import { errorSchema, pathsSchema, searchSnippetSchema, undoHandleSchema } from '../schemas/shared';

export const statSchema = z.object({
  czxid: field.name,
  mzxid: field.name,
  pzxid: field.name,
  ctime: z.number(),
  mtime: z.number(),
  version: z.number(),
  cversion: z.number(),
  aversion: z.number(),
  ephemeralOwner: field.name.nullable(),
  dataLength: z.number(),
  numChildren: z.number(),
});

export const childListSummarySchema = z.discriminatedUnion('state', [
  z.object({ state: z.literal('listed'), total: z.number(), matching: z.number() }),
  z.object({ state: z.enum(['missing', 'denied']) }),
]);

export const childRowSchema = z.object({
  name: field.name,
  denied: z.boolean(),
  stat: statSchema
    .pick({ mzxid: true, pzxid: true, cversion: true, ephemeralOwner: true, dataLength: true, numChildren: true })
    .nullable(),
  visibleChildCount: z.number().optional(),
});

const permissions = z.array(z.enum(PERMISSIONS));
export const aclSchema = z.array(z.object({ scheme: field.name, id: field.alreadyMasked, permissions })).nullable();

/** `text` says whether it is masked or revealed. */
export function decodedViewSchema(text: z.ZodString) {
  return z.object({
    format: z.enum(DECODED_FORMATS),
    type: field.name.optional(),
    isGuess: z.boolean(),
    text,
    isCut: z.boolean(),
  });
}

export const nodeSchema = z.discriminatedUnion('state', [
  z.object({
    state: z.literal('found'),
    data: field.alreadyMaskedBytes.nullable(),
    decoded: decodedViewSchema(field.alreadyMasked).optional(),
    masked: z.literal(true).optional(),
    stat: statSchema,
    acl: aclSchema,
    refused: permissions,
  }),
  z.object({ state: z.literal('denied'), stat: statSchema.nullable(), acl: aclSchema, refused: permissions }),
  z.object({ state: z.literal('missing'), refused: permissions }),
]);

const watchEvent = z.object({ id: z.number(), at: z.number() });

export const watchEventFeedSchema = z.object({
  since: z.number(),
  entries: z.array(
    z.discriminatedUnion('type', [
      watchEvent.extend({ type: z.enum(['created', 'changed', 'deleted']), path: field.path }),
      watchEvent.extend({ type: z.literal('gap') }),
    ]),
  ),
  skipped: z.number(),
  isRefused: z.boolean(),
});

export const aclChangeReportSchema = z.object({
  changed: z.number(),
  gone: z.number(),
  failed: z.array(z.object({ path: field.path, error: errorSchema })),
  untouched: z.number(),
  unreadable: pathsSchema,
  historyAclNotUpdated: pathsSchema,
  undo: undoHandleSchema.optional(),
});

const scanProgress = z.object({ visited: z.number(), known: z.number(), unreadable: z.number() });
const scan = z.object({ ended: z.boolean(), error: errorSchema.optional() });

const searchReport = scanProgress.extend({
  hits: z.array(z.object({ path: field.path, in: z.enum(['name', 'data']), snippet: searchSnippetSchema })),
  truncated: z.boolean(),
  masked: z.number(),
});

export const searchScanSchema = scan.extend({ result: searchReport.optional() });

const usageReport = scanProgress.extend({
  bytes: z.number(),
  subtrees: z.array(z.object({ path: field.path, nodes: z.number(), bytes: z.number(), unreadable: z.number() })),
  limits: z.array(
    z.object({
      path: field.path,
      kind: z.enum(['data', 'children', 'softNodes', 'softBytes', 'hardNodes', 'hardBytes']),
      used: z.number(),
      limit: z.number(),
    }),
  ),
  quotasDenied: z.boolean(),
});

export const usageScanSchema = scan.extend({ result: usageReport.optional() });
