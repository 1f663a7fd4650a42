/** Every descriptor, on trees of its own shape in which any znode may be missing, denied or garbled. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ALL_SYSTEMS } from '@/lib/admin/systems/all-systems';
import { describeSystem } from '@/lib/admin/systems/system';
import { SystemClock } from '@/lib/admin/systems/system-clock';
import { SystemNode } from '@/lib/admin/systems/system-node';
import { tablesOf } from '@/lib/admin/systems/system-tables';
import { joinPath } from '@/lib/model/paths';
import { sortNames } from '@/lib/model/tree/natural-order';
import { mutatedTexts } from './mutations';

const numRuns = Number(process.env.ZOODECK_FUZZ_RUNS ?? 100);
const MAX_DEPTH = 6;

const NAMES = [
  '0',
  '1',
  '01',
  'a',
  '__proto__',
  'constructor',
  'h,16020,1',
  'h:8983_solr',
  '192.0.2.1@-@7',
  'log-0000000003',
];
/** What the scopes that choose by name look for. */
const NAME_GROUPS = [
  ['replicas', 'log', 'blocks', 'block_numbers', 'columns', 'metadata'],
  ['config', 'instances', 'servers', 'sharding', 'leader'],
  ['master', 'rs', 'backup-masters', 'meta-region-server', 'meta-region-server-1'],
  ['ActiveStandbyElectorLock', 'ActiveBreadCrumb', 'tables'],
];
const SAMPLES = [
  '',
  '1',
  'a',
  '{"version":2,"brokerid":1,"endpoints":["PLAINTEXT://h:9092"],"leader":1,"isr":[1,0]}',
  '{"partitions":{"0":[0,1],"1":[1]},"adding_replicas":{"0":[1]},"config":{"min.insync.replicas":"2"}}',
  '{"state":"running","role":"replica","conn_url":"postgres://h:5432/p","xlog_location":1,"timeline":2,"optime":99999999999}',
  '[[1,1000,"reason","2026-03-01T10:00:00+01:00","a"]]',
  '{"a":{"shards":{"s":{"state":"active","replicas":{"r":{"core":"c","node_name":"h:8983_solr","state":"active","leader":"true"}}}}}}',
  'jobName: a\nshardingTotalCount: 2\ncron: 0/5 * * * * ?\n',
  '192.0.2.1@-@7',
  'host: h\nport: 9009\ntcp_port: 9000\ndatabase: d\ntable: t\n',
];
const dataArbitrary = fc.oneof(
  { weight: 6, arbitrary: fc.constantFrom(...SAMPLES).map((text) => Buffer.from(text)) },
  { weight: 3, arbitrary: mutatedTexts(SAMPLES).map((text) => Buffer.from(text)) },
  fc.uint8Array().map((bytes) => Buffer.from(bytes)),
  fc.constant(null),
);

/** `pick(n)` gives a number below n. */
function randomTree(path, scope, pool, pick, depth = 0) {
  const isDenied = depth > 0 && pick(15) === 0;
  const isFunction = typeof scope === 'function';
  const anyNames = [NAMES[pick(NAMES.length)], NAMES[pick(NAMES.length)]];
  const candidates = isFunction
    ? NAME_GROUPS[pick(NAME_GROUPS.length)]
    : Object.keys(scope).filter((name) => name !== '*');
  const names = new Set(isDenied || depth === MAX_DEPTH ? [] : [...candidates, ...anyNames].filter(() => pick(10) > 0));
  const scopes = isFunction ? scope(names, path) : scope;
  const children = sortNames([...names]).flatMap((name) => {
    const childScope = Object.hasOwn(scopes, name) ? scopes[name] : scopes['*'];
    // A scope that wanders through folders would make the tree huge.
    const isLeftOut = !childScope || (depth > 1 && typeof childScope === 'function' && pick(4) > 0);
    return isLeftOut ? [] : randomTree(joinPath(path, name), childScope, pool, pick, depth + 1);
  });
  const fields = {
    data: isDenied ? null : pool[pick(pool.length)],
    isDenied,
    session: !isDenied && names.size === 0 && pick(2) === 0 ? '0x1' : null,
    createdAt: 1,
    modifiedAt: 1,
    childCount: names.size,
    cversion: names.size + 2 * pick(2000),
  };
  return new SystemNode(path, fields, children, isFunction ? names : undefined);
}

const repeatsIn = (keys) => keys.filter((key, index) => keys.indexOf(key) < index);

test.for(ALL_SYSTEMS)('$title gives a consistent view of any tree', async (descriptor) => {
  const choices = fc.infiniteStream(fc.noBias(fc.nat()));
  const property = fc.asyncProperty(fc.array(dataArbitrary, { minLength: 8 }), choices, async (pool, stream) => {
    const root = randomTree(`/${descriptor.kind}`, descriptor.follows, pool, (count) => stream.next().value % count);
    // Directly too, since `describeSystem` would hide a failure.
    await descriptor.read(root, new SystemClock());
    const system = await describeSystem(descriptor, root);
    expect(system.problems.filter(({ title }) => !title)).toEqual([]);
    for (const { id, columns, rowCount, rows, rowGroups } of tablesOf(system)) {
      const all = rows();
      expect({ id, rowCount, repeats: repeatsIn(all.map(({ key }) => key)) }).toEqual({
        id,
        rowCount: all.length,
        repeats: [],
      });
      if (rowGroups) {
        expect(rowGroups().flatMap((group) => group.rows())).toEqual(all);
        expect(rowGroups().flatMap((group) => group.tones())).toEqual(all.map(({ tone }) => tone));
      }
      const isSound = (cell) => cell !== undefined && (typeof cell !== 'number' || Number.isFinite(cell));
      expect(all.filter(({ cells }) => cells.length !== columns.length || !cells.every(isSound))).toEqual([]);
    }
    expect(JSON.stringify([system.facts, system.problems, system.members])).not.toMatch(/NaN|undefined|\[object /);
  });
  await fc.assert(property, { numRuns, endOnFailure: true });
});
