import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { z } from 'zod';
import { hasRole, rightsInCluster, subtreesWithRole } from '@/lib/model/access';
import {
  AUDIT_FORMATS,
  AUDIT_OUTCOMES,
  type AuditFilter,
  type AuditFormat,
  auditFilterSchema,
} from '@/lib/model/audit/entry';
import type { RecordsContext } from '../cluster-context';
import { type Caller, defineDownload, defineQuery } from '../define-use-case';
import { field } from '../schemas/fields';
import { pathsSchema } from '../schemas/shared';
import { auditScopeOf } from './audit-log';
import { AUDIT_EXPORT_FORMATS } from './export-formats';

const PAGE_SIZE = 50;
const EXPORT_PAGE_SIZE = 250;

const auditEntrySchema = z.object({
  id: z.number(),
  at: z.number(),
  user: field.text.nullable(),
  action: field.name.nullable(),
  variant: field.name.nullable(),
  subject: field.text.nullable(),
  cluster: field.name.nullable(),
  paths: pathsSchema,
  morePaths: z.number(),
  keys: z.record(field.path, z.array(field.name)),
  moreKeys: z.number().nullable(),
  outcome: z.enum(AUDIT_OUTCOMES),
  problem: field.name.nullable(),
  nodes: z.number().nullable(),
  description: z.object({ en: field.text, zh: field.text }),
});

export const auditUseCases = {
  'audit.page': defineQuery({
    needs: 'records',
    description: { done: 'Read the audit log', asked: 'read the audit log', zh: '查看审计日志' },
    input: z.object({ filter: auditFilterSchema, before: z.int().optional() }),
    output: z.object({ entries: z.array(auditEntrySchema), hasOlder: z.boolean() }),
    role: 'admin',
    paths: () => [],
    async run({ filter, before }, context, caller) {
      const { entries, hasOlder } = await readPage(context, caller, filter, PAGE_SIZE, before);
      return {
        entries: entries.map((entry) => ({ ...entry, description: context.describeAuditAction(entry) })),
        hasOlder,
      };
    },
  }),

  'audit.export': defineDownload({
    needs: 'records',
    description: { done: 'Exported the audit log', asked: 'export the audit log', zh: '导出审计日志' },
    input: z.object({ filter: auditFilterSchema, format: z.enum(AUDIT_FORMATS) }),
    role: 'admin',
    paths: () => [],
    file: ({ filter, format }, context, caller) => ({
      name: `zoodeck-audit.${format}`,
      type: AUDIT_EXPORT_FORMATS[format].type,
      bytes: streamAuditExport(context, caller, filter, format),
    }),
  }),
};

async function readPage(context: RecordsContext, caller: Caller, filter: AuditFilter, limit: number, before?: number) {
  const { audit, store, clusters } = context;
  const general = clusters.every((other) =>
    hasRole(rightsInCluster(other.connections.settings, caller.grants), 'admin', '/'),
  );
  const scope = {
    ...auditScopeOf(context.connections.settings),
    paths: subtreesWithRole(caller.rights, 'admin'),
    general,
  };
  // Reading need not wait for a store that is locked.
  if (!store.health.fault) await audit.flush();
  return store.audit.list(scope, { ...filter, describeAction: context.describeAuditAction }, limit, before);
}

async function* streamAuditExport(context: RecordsContext, caller: Caller, filter: AuditFilter, format: AuditFormat) {
  const { header, lines } = AUDIT_EXPORT_FORMATS[format];
  let before: number | undefined;
  do {
    const { entries, hasOlder } = await readPage(context, caller, filter, EXPORT_PAGE_SIZE, before);
    yield Buffer.from((before === undefined ? header : '') + lines(entries));
    before = hasOlder ? entries.at(-1)?.id : undefined;
    await yieldToEventLoop();
  } while (before !== undefined);
}
