import { setImmediate as breathe } from 'node:timers/promises';
import { z } from 'zod';
import { hasRole, rightsIn, scopesOf } from '@/lib/model/access';
import { AUDIT_FORMATS, type AuditFilter, type AuditFormat, auditFilter } from '@/lib/model/audit';
import { type Actor, download, operation, type Services } from '../use-case';
import { FORMATS } from './formats';

const PAGE_SIZE = 50;
const EXPORT_PAGE_SIZE = 1000;

export const auditQueries = {
  'audit.page': operation({
    input: z.object({ filter: auditFilter, before: z.int().optional() }),
    role: 'admin',
    paths: () => [],
    run: ({ filter, before }, services, actor) => readPage(services, actor, filter, PAGE_SIZE, before),
  }),
};

export const auditDownloads = {
  'audit.export': download({
    input: z.object({ filter: auditFilter, format: z.enum(AUDIT_FORMATS) }),
    role: 'admin',
    paths: () => [],
    file: ({ filter, format }, services, actor) => ({
      name: `zoodeck-audit.${format}`,
      type: FORMATS[format].type,
      bytes: exported(services, actor, filter, format),
    }),
  }),
};

async function readPage(services: Services, actor: Actor, filter: AuditFilter, limit: number, before?: number) {
  const { audit, store, cluster, clusters } = services;
  const general = clusters.every((other) => hasRole(rightsIn(other.cluster.settings, actor.grants), 'admin', '/'));
  const { id, name, isNamed } = cluster.settings;
  const scope = {
    clusterId: id,
    clusterName: isNamed ? name : undefined,
    paths: scopesOf(actor.rights, 'admin'),
    general,
  };
  await audit.flush();
  return store.audit.list(scope, filter, limit, before);
}

async function* exported(services: Services, actor: Actor, filter: AuditFilter, format: AuditFormat) {
  const { header, lines } = FORMATS[format];
  let before: number | undefined;
  do {
    const { entries, hasOlder } = await readPage(services, actor, filter, EXPORT_PAGE_SIZE, before);
    yield Buffer.from((before === undefined ? header : '') + lines(entries));
    before = hasOlder ? entries.at(-1)?.id : undefined;
    await breathe();
  } while (before !== undefined);
}
