import { describeIdentity, type Identity } from '@/lib/model/identity';
import type { LockState } from '@/lib/model/locks';
import type { Service } from '@/lib/model/services';
import type { PlaceOptions } from '@/lib/model/services/place';
import { configuredRoot, DEFAULT_ROOTS } from '@/lib/model/services/survey/roots';
import type { ServiceView } from '@/lib/model/services/view';
import { resizeEffects, type SlotGroup } from '@/lib/model/slots';
import { listLocks as findLocks } from '@/lib/sdk/locks';
import { createRegistry, Survey } from '@/lib/sdk/registry';
import { createSlots, readSlotGroup } from '@/lib/sdk/slots';
import { type ClusterOptions, withConnection } from '../cluster-command';
import { notice, printJson, printTable } from '../output';

type Row = (string | number | null)[];

interface ListOptions extends ClusterOptions {
  json?: boolean;
}

const COUNT_PROBLEMS = {
  denied: 'may not be read',
  damaged: 'is damaged',
  newer: 'was stored by a newer Zoodeck',
};

export async function resizeSlots(prefix: string, count: number, options: ClusterOptions): Promise<void> {
  const before = await withConnection(options, async (zk) => {
    const group = await readSlotGroup(zk, prefix);
    await createSlots(zk).resize(prefix, count);
    return group;
  });
  notice(`The count of ${prefix} is now ${count}.`);
  if (!before) return;
  const { stopped, deaf, capped } = resizeEffects(before, count);
  for (const { path, holder } of stopped) notice(`${nameOf(holder)} is told to stop working in ${path}.`);
  for (const { path, holder } of deaf)
    notice(`${nameOf(holder)}, in ${path}, does not use Zoodeck and will not follow.`);
  for (const member of capped) notice(`${nameOf(member)} keeps to its own count of ${member.count}.`);
}

export async function handOverSlot(
  prefix: string,
  index: number,
  options: ClusterOptions & { force?: boolean },
): Promise<void> {
  await withConnection(options, (zk) => createSlots(zk).handOver(prefix, index, { force: options.force }));
  notice(`The holder of ${prefix}${index} has been asked to stop. A standby takes over once it has.`);
}

export async function listSlots(options: ListOptions): Promise<void> {
  const groups = await withConnection(options, (zk) => createSlots(zk).list());
  for (const { prefix, groupNodeProblem: problem } of groups) {
    if (problem) notice(`The count of ${prefix} ${COUNT_PROBLEMS[problem]}, so it may have more slots.`);
  }
  if (options.json) return printJson(groups);
  if (groups.length === 0) return notice('There are no slot groups.');
  await printTable(['SLOT', 'STATE', 'MEMBER', 'SINCE'], groups.flatMap(slotRows));
}

export async function listLocks(root: string, options: ListOptions): Promise<void> {
  const denied: string[] = [];
  const locks = await withConnection(options, (zk) => findLocks(zk, root, (path) => denied.push(path)));
  const others = denied.length > 1 ? ` and ${denied.length - 1} more` : '';
  if (denied.length > 0) notice(`${denied[0]}${others} may not be read, and may hold more locks.`);
  if (options.json) return printJson(locks);
  if (locks.length === 0) return notice(`No lock is in use at or below ${root}.`);
  await printTable(['LOCK', 'STATE', 'CONTENDER', 'DIALECT', 'SINCE'], locks.flatMap(lockRows));
  for (const { path, mixed, blockers } of locks) {
    if (mixed) notice(`${path} is shared by dialects that do not exclude each other.`);
    for (const blocker of blockers) notice(`${blocker} is no contender, but sorts first and blocks ${path}.`);
  }
}

export async function listServices(options: ListOptions & PlaceOptions): Promise<void> {
  const { layout, root } = options;
  const { services, deniedRoots } = await withConnection(options, async (zk) => {
    if (layout) return createRegistry(zk).list({ layout, root });
    await zk.sync();
    return new Survey(zk, root === undefined ? DEFAULT_ROOTS : [configuredRoot(root)]).read();
  });
  for (const denied of deniedRoots) notice(`${denied} may not be read, and may hold more services.`);
  if (options.json) return printJson(services);
  if (services.length === 0) return notice('No services were found.');
  await printTable(['SERVICE', 'LAYOUT', 'ADDRESS', 'STATE', 'WEIGHT', 'SINCE'], services.flatMap(serviceRows));
}

function slotRows({ prefix, slots, standbys }: SlotGroup): Row[] {
  return [
    ...slots.map((slot) =>
      slot.state === 'held'
        ? [slot.path, slot.state, nameOf(slot.holder), timeOf(slot.holder.since)]
        : [slot.path, slot.state],
    ),
    ...standbys.map((standby) => [prefix, 'standby', nameOf(standby), timeOf(standby.since)]),
  ];
}

function lockRows({ path, contenders }: LockState): Row[] {
  return contenders.map((contender) => [
    path,
    contender.holding ? 'holding' : 'waiting',
    nameOf(contender),
    contender.dialect,
    timeOf(contender.since),
  ]);
}

function serviceRows(service: Service | ServiceView): Row[] {
  const { name, layout, denied, instances, unreadable } = service;
  const consumers = 'consumers' in service ? service.consumers : [];
  const rows: Row[] = [
    ...instances.map(({ address, state, weight, since }) => [address, state, weight ?? 1, timeOf(since)]),
    ...unreadable.map(({ path, reason }) => [path, reason]),
  ];
  if (rows.length === 0) rows.push([null, denied ? 'denied' : 'no instances']);
  for (const { host, since } of consumers) rows.push([host, 'consumer', null, timeOf(since)]);
  return rows.map((row) => [name, layout, ...row]);
}

function nameOf({ identity, session }: { identity: Identity | null; session: string | null }): string | null {
  return describeIdentity(identity) ?? (session && `session ${session}`);
}

function timeOf(since: number | null): string | null {
  return since === null ? null : new Date(since).toISOString();
}
