import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UPLOAD_LIMITS } from '../../model/bulk/limits';
import { isZoodeckError } from '../../model/errors';
import { assertPath, parentOf } from '../../model/paths';
import { MASK } from '../../model/secrets/mask-marker';
import { readImport } from './read-import';

const read = (file, limits?, subtree?) => readImport(Readable.from([Buffer.from(file)]), limits, subtree);
const contents = ({ nodes }) => nodes.map(({ path, data }) => [path, data && Buffer.from(data).toString()]);

const ours = (...lines) =>
  ['{"format":"zoodeck-tree","version":1}', ...lines, `{"end":"complete","nodes":${lines.length}}`, ''].join('\n');
const acl = [{ scheme: 'world', id: 'anyone', permissions: ['read', 'create'] }];
const branch = (path, text = '', ...t) => ({ h: { path, data: Buffer.from(text).toString('base64'), acl }, t });
const navigator = (...branches) => JSON.stringify(branches, null, 1);
const zkui = (...lines) => ['#App Config Dashboard (ACD) dump created on :Mon May 04', ...lines, ''].join('\n');

const SAMPLES = {
  zoodeck: ours('{"path":"/a","data":"","acl":["ip:::1:r"]}', '{"path":"/a/名","data":"x=1\\ny"}'),
  zoonavigator: navigator(branch('/a', '', branch('/a/名', 'x=1\ny'))),
  zkui: zkui('/a=名=x=1\\ny'),
};

describe.each(Object.entries(SAMPLES))('a file of %s', (format, text) => {
  test.each([
    ['as written', text],
    ['gzipped', gzipSync(text)],
    ['with CRLF and a BOM', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['as UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ])('%s', async (_, file) => {
    const tree = await read(file);
    expect(tree.format).toBe(format);
    expect(contents(tree)).toEqual([
      ['/a', ''],
      ['/a/名', 'x=1\ny'],
    ]);
  });

  test('is refused wherever it is cut off, as far as its format can tell', async () => {
    const from = format === 'zkui' ? text.indexOf('\n') + 2 : 0;
    for (let end = from; end < text.trimEnd().length; end++) {
      await expect(read(text.slice(0, end))).rejects.toSatisfy(isZoodeckError);
    }
    await expect(read(gzipSync(text).subarray(0, -3))).rejects.toMatchObject({ code: 'IMPORT_BAD_GZIP' });
  });

  test('gives a sound tree or a clear error, however it is mutated', async () => {
    const pieces = fc.constantFrom('', '/', '/..', '\n', '"', '=', '-', '{', ']', ',', '\\', 'null', '\0', text);
    const edit = fc.tuple(
      fc.nat(text.length),
      fc.nat(8),
      fc.oneof(pieces, fc.string({ unit: 'binary', maxLength: 2 })),
    );
    const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
      const file = edits.reduce((all, [at, cut, put]) => all.slice(0, at) + put + all.slice(at + cut), text);
      const tree = await read(file).catch((error) => {
        expect(error.code).toMatch(/^IMPORT_/);
        expect(error.message).not.toContain('undefined');
      });
      const seen = new Set(['/']);
      for (const { path } of tree?.nodes ?? []) {
        assertPath(path);
        expect([seen.has(parentOf(path)), seen.has(path)]).toEqual([true, false]);
        seen.add(path);
      }
    });
    await fc.assert(property, { numRuns: 800 });
  });
});

test('a node without an ACL has that of its parent', async () => {
  const { nodes } = await read(SAMPLES.zoodeck);
  expect(nodes[1].acl).toEqual([{ scheme: 'ip', id: '::1', permissions: ['read'] }]);
});

test('ZooNavigator’s nodes are placed by their nesting', async () => {
  const tree = await read(navigator(branch('/', 'root', branch('/x/../a', '', branch('/elsewhere/b')))));
  expect(tree.nodes).toMatchObject([{ path: '/a', acl }, { path: '/a/b' }]);
  expect(tree.notes.map(({ kind }) => kind)).toEqual(['rootData', 'noKinds', 'noCounters']);
});

test('what a zkui file cannot express is noted', async () => {
  const tree = await read(
    zkui('/=k= v ', '/a/b=dir=C:\\new', '/a=pwd=SOPA/PIPA BLACKLISTED VALUE', '/a=foo=bar', ' # note', '-/o', '-/o/p'),
  );
  expect(tree.nodes.map(({ path, implied }) => [path, implied])).toEqual([
    ['/k', false],
    ['/a', true],
    ['/a/b', true],
    ['/a/b/dir', false],
    ['/a/foo', false],
  ]);
  expect(contents(tree)[0]).toEqual(['/k', ' v ']);
  expect(tree.deletions).toEqual(['/o/p', '/o']);
  expect(tree.notes.slice(0, 3)).toEqual([
    { kind: 'withheld', paths: ['/a/pwd'] },
    { kind: 'lineBreaks', paths: ['/a/b/dir'] },
    { kind: 'dummies', paths: ['/a/foo'] },
  ]);
});

const A = '{"path":"/a","data":""}';

test.each([
  ['IMPORT_DUPLICATE', 3, ours(A, A)],
  ['IMPORT_DUPLICATE', 3, zkui('/a=k=1', '-/a/k')],
  ['IMPORT_BAD_PATH', 3, ours(A, '{"path":"/a/../../b","data":""}')],
  ['IMPORT_BAD_PATH', 2, zkui('/a=..=1')],
  ['IMPORT_BAD_PATH', 3, navigator(branch('/..'))],
  ['IMPORT_ORPHAN', 3, ours('{"path":"/a","data":"","ephemeral":true}', '{"path":"/a/b","data":""}')],
  ['IMPORT_BAD_FIELD', 2, ours('{"path":"/a"}')],
  ['IMPORT_BAD_FIELD', 2, ours('{"path":"/a","data":"\\ud800"}')],
  ['IMPORT_BAD_FIELD', 2, ours('{"path":"/a","base64":"!"}')],
  ['IMPORT_BAD_FIELD', 2, ours('{"path":"/a","data":"","acls":[]}')],
  ['IMPORT_BAD_FIELD', 3, navigator(branch('/a')).replace('create', 'all')],
  ['IMPORT_BAD_FIELD', 2, ours('{"path":"/a","data":"","counter":-1}')],
  ['IMPORT_NOT_TEXT', 4, ours(`{"path":"/a","data":"${'x'.repeat(2 ** 20)}"}`, '# note', '\0')],
  ['IMPORT_WRONG_COUNT', 2, ours(A).replace(`${A}\n`, '')],
  ['IMPORT_AFTER_END', 4, ours(A) + ours(A)],
  ['IMPORT_SYNTAX', 2, zkui('/a=b')],
  ['IMPORT_NOT_TEXT', 2, Buffer.from(zkui('/a=b=é'), 'latin1')],
  ['IMPORT_UNKNOWN_FORMAT', 1, 'key=value\n'],
  ['IMPORT_NEWER', undefined, ours().replace('1', '3')],
  ['IMPORT_TOO_DEEP', 1, '[{"t":'.repeat(100_000)],
  ['IMPORT_TOO_DEEP', 2, zkui(`${'/a'.repeat(100_000)}=k=v`)],
])('%s names line %s', async (code, line, file) => {
  const error = await read(file).catch((error) => error);
  expect([error.code, error.details.line]).toEqual([code, line]);
});

test('it stops at its limits', async () => {
  const limits = { bytes: 2 ** 20, nodes: 2 };
  async function* endless() {
    for (;;) yield Buffer.alloc(2 ** 16);
  }
  await expect(readImport(endless(), limits)).rejects.toMatchObject({ code: 'IMPORT_TOO_LARGE' });
  await expect(read(gzipSync(Buffer.alloc(2 ** 23)), limits)).rejects.toMatchObject({ code: 'IMPORT_TOO_LARGE' });
  await expect(read(zkui('/a/b=c=1'), limits)).rejects.toMatchObject({ code: 'IMPORT_TOO_MANY' });
  expect((await read(zkui('/a=b=1'), limits)).nodes).toHaveLength(2);
});

test('a command takes an export of more nodes than the dashboard does', async () => {
  const lines = Array.from({ length: UPLOAD_LIMITS.nodes + 1 }, (_, index) => `{"path":"/n${index}","data":null}`);
  const file = ours(lines.join('\n')).replace('"nodes":1', `"nodes":${lines.length}`);
  expect((await read(file)).nodes.length).toBe(lines.length);
});

const NAMES = Array.from({ length: 30_000 }, (_, index) => `名${index}`);

test.each([
  ['zoodeck', () => ours(...NAMES.map((name) => `{"path":"/${name}","data":"值"}`))],
  ['zoonavigator', () => JSON.stringify(NAMES.map((name) => branch(`/${name}`, '值')))],
  ['zkui', () => zkui(...NAMES.map((name) => `/=${name}=值`))],
])('other work goes on while a large file of %s is read', async (_, makeFile) => {
  const file = makeFile();
  let turns = 0;
  const timer = setInterval(() => turns++);
  const tree = await read(file).finally(() => clearInterval(timer));
  expect(contents(tree)).toEqual(NAMES.map((name) => [`/${name}`, '值']));
  expect(turns).toBeGreaterThan(0);
});

test.each([0, 1])('a line break that straddles two pieces of a file counts once (%i)', async (shift) => {
  const file = `${' '.repeat(shift)}/a=b=c${'\r\n'.repeat(200_000)}/a=b\r\n`;
  await expect(read(file)).rejects.toMatchObject({ code: 'IMPORT_SYNTAX', details: { line: 200_001 } });
});

test('denied nodes whose names differ only in a masked secret are no duplicates', async () => {
  const denied = JSON.stringify({ path: `/token=${MASK}`, denied: true });
  expect((await read(ours(denied, denied))).notes[0].paths).toHaveLength(2);
});

test('an export may be nested to any depth', async () => {
  const lines = Array.from({ length: 1500 }, (_, depth) => `{"path":"${'/a'.repeat(depth + 1)}","data":null}`);
  expect((await read(ours(...lines))).nodes.length).toBe(1500);
});

describe('one subtree', () => {
  test.each([
    ours(...['/a', '/a/b', '/a/b/c', '/a/bc'].map((path) => JSON.stringify({ path, data: path.slice(5) }))),
    navigator(branch('/a', '', branch('/a/b', '', branch('/a/b/c', 'c')), branch('/a/bc'))),
    zkui('/a/b=c=c', '/a=bc=\\n', '-/a/other'),
  ])('is read as if it had been exported by itself (%#)', async (file) => {
    const tree = await read(file, undefined, '/a/b');
    expect(contents(tree)).toEqual([
      ['/b', ''],
      ['/b/c', 'c'],
    ]);
    expect([tree.deletions, tree.notes.flatMap(({ paths }) => paths)]).toEqual([[], []]);
    await expect(read(file, undefined, '/b')).rejects.toMatchObject({
      code: 'IMPORT_NO_SUBTREE',
      details: { tops: '/a' },
    });
  });

  test('keeps the ACL that it inherits, and not the counter of the root', async () => {
    const file = ours(
      '{"path":"/","data":"x","counter":9,"acl":["ip:::1:r"]}',
      '{"path":"/a","data":""}',
      '{"path":"/a/b","data":""}',
    );
    expect(await read(file, undefined, '/a/b')).toMatchObject({
      nodes: [{ path: '/b', acl: [{ scheme: 'ip', id: '::1', permissions: ['read'] }] }],
      rootCounter: undefined,
      notes: [{ kind: 'noCounters' }],
    });
  });

  test.each([(text) => Buffer.from(text), gzipSync])(
    'is held to the limits, and the rest is only checked (%#)',
    async (pack) => {
      const limits = { bytes: 2 ** 16, nodes: 2000, searchedBytes: 2 ** 21 };
      const many = (parent, count, data) =>
        [parent, ...NAMES.slice(0, count).map((name) => `${parent}/${name}`)].map((path) =>
          JSON.stringify({ path, data }),
        );
      const file = ours(
        ...many('/heavy', 1000, 'x'.repeat(1000)),
        ...many('/small', 2, ''),
        ...many('/wide', 3000, ''),
      );
      const failsWith = (code, ...args) => expect(read(...args)).rejects.toMatchObject({ code });

      expect((await read(pack(file), limits, '/small')).nodes).toHaveLength(3);
      await failsWith('IMPORT_TOO_LARGE', pack(file), limits, '/heavy');
      await failsWith('IMPORT_TOO_MANY', pack(file), limits, '/wide');
      await failsWith('IMPORT_TOO_LARGE', pack(file), { ...limits, searchedBytes: 2 ** 20 }, '/small');
      await failsWith('IMPORT_TRUNCATED', pack(file.slice(0, -100)), limits, '/small');
      await failsWith('IMPORT_BAD_GZIP', gzipSync(file).subarray(0, -4), limits, '/small');
    },
  );
});
