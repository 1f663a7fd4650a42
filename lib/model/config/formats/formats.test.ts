import { expect, test } from 'vitest';
import { formatProperties } from '../properties';
import { importConfig } from '.';
import { MAX_IMPORT_BYTES, MAX_IMPORT_ITEMS } from './format';

const bytes = (text) => Buffer.from(text, 'latin1');
const keysOf = (source, options) =>
  new Map(importConfig(source, options).document.entries.map(({ key, value }) => [key, value]));
const valuesOf = (fileName, text) => Object.fromEntries(keysOf(Buffer.from(text), { fileName }));
const refusal = (code, details = {}) => expect.objectContaining({ code, details: expect.objectContaining(details) });

test('a byte-order mark outranks the named encoding, and an unknown encoding is refused', () => {
  expect(keysOf(Buffer.from('\uFEFFa=深'), { encoding: 'gbk' }).get('a')).toBe('深');
  expect(() => keysOf(bytes('a=1'), { encoding: 'klingon' })).toThrow(refusal('UNKNOWN_ENCODING'));
});

test('JSON keeps scalars as typed and flattens what is nested', () => {
  const text =
    '{"id": 9007199254740993, "v": 1.10, // note\n"db": {"on": true, "hosts": ["a", {"b": null}], "x": []},}';
  expect(valuesOf('a.JSON', text)).toEqual({
    id: '9007199254740993',
    v: '1.10',
    'db.on': 'true',
    'db.hosts[0]': 'a',
    'db.hosts[1].b': '',
    'db.x': '',
  });
});

test('YAML keeps scalars as typed, and merges as Spring does', () => {
  const text = `---
base: &base {zip: 00501, pool: {min: 1}}
shop:
  pool: {max: 1e3}
  <<: [*base, {zip: 9, open: no}]
  "[a.b]": ~
  list: [x, 'null']
  text: |
    two
    lines
---
`;
  const expected = {
    'base.zip': '00501',
    'base.pool.min': '1',
    'shop.zip': '00501',
    'shop.open': 'no',
    'shop.pool.max': '1e3',
    'shop[a.b]': '',
    'shop.list[0]': 'x',
    'shop.list[1]': 'null',
    'shop.text': 'two\nlines\n',
  };
  for (const end of ['\n', '\r\n', '\r']) expect(valuesOf('a.yml', text.replaceAll('\n', end))).toEqual(expected);
});

test.for([
  ['a.properties', 'a.b=1\na.b=2'],
  ['a.json', '{"a.b": 1,\n"a": {"b": 2}}'],
  ['a.yaml', 'a.b: 1\na: {b: 2}'],
])('%s points out a repeated key, and the last one counts', ([fileName, text]) => {
  expect(importConfig(text, { fileName })).toMatchObject({
    document: { entries: [{ key: 'a.b', value: '2' }] },
    duplicates: [{ key: 'a.b', lines: [1, 2] }],
  });
});

const laughs = (leaf) =>
  Array.from({ length: 30 }, (_, n) => (n ? `a${n}: &a${n} [*a${n - 1}, *a${n - 1}]` : `a0: &a0 ${leaf}`)).join('\n');

test.for([
  ['a.properties', 'BAD_ESCAPE', 2, 'ok=1\nhome=C:\\users\\me\n'],
  ['a.properties', 'UNDECODABLE', 1, 'a\0=\x001\0'],
  ['a.properties', 'NOT_PROPERTIES', 2, '\n{\n  "a": 1\n}'],
  ['a.properties', 'NOT_PROPERTIES', 3, 'server:\n# note\n  port: 80'],
  ['a.properties', 'NOT_PROPERTIES', 2, 'hosts:\n- a'],
  ['a.json', 'BAD_SYNTAX', 2, '{"a": 1\n"b": 2}'],
  ['a.json', 'BAD_SYNTAX', 1, ''],
  ['a.json', 'NOT_KEYS_AND_VALUES', 1, '[1]'],
  ['a.json', 'NESTED_TOO_DEEP', 1, '{"a":'.repeat(10_000)],
  ['a.yml', 'BAD_SYNTAX', 2, 'a:\n\tb: 1'],
  ['a.yml', 'BAD_SYNTAX', 1, 'include: *.js'],
  ['a.yml', 'NOT_KEYS_AND_VALUES', 1, 'a=1\nb=2'],
  ['a.yml', 'SEVERAL_DOCUMENTS', 2, 'a: 1\n---\na: 2'],
  ['a.yml', 'YAML_FALSE_SPACE', 1, 'a:\u00A01\nb: 2'],
  ['a.yml', 'YAML_FALSE_SPACE', 2, 'a:\n  b:\u00A01'],
  ['a.yml', 'YAML_FALSE_SPACE', 2, 'a:\n\u3000b: 1'],
  ['a.yml', 'YAML_TAG', 1, 'password: !x9'],
  ['a.yml', 'NESTED_TOO_DEEP', 1, 'a: &a {<<: *a}'],
  ['a.yml', 'EXPANDS_TOO_FAR', expect.any(Number), laughs('{}')],
])('%s is refused with %s (%#)', ([fileName, code, line, text]) => {
  expect(() => valuesOf(fileName, text)).toThrow(refusal(code, { line }));
});

test('properties that only resemble another format are read, as is anything once the format is named', () => {
  expect(valuesOf('a', 'a: 1\nb:\nc=x\\\n  - y\n{0}=z')).toEqual({ a: '1', b: '', c: 'x- y', '{0}': 'z' });
  expect([...keysOf('a:\n  b: 1', { format: 'properties' }).keys()]).toEqual(['a', 'b']);
});

test('an export in ASCII reads back with its comments', () => {
  const document = { entries: [{ key: 'a', value: '深', comment: ['# 订单 😀 \\u000A'] }], footer: ['# café'] };
  expect(importConfig(formatProperties(document, { ascii: true })).document).toEqual(document);
});

test('a file past a limit is refused', () => {
  expect(() => importConfig('a=1\n'.repeat(MAX_IMPORT_ITEMS + 1))).toThrow(refusal('IMPORT_TOO_LONG'));
  expect(() => valuesOf('a.json', `{"a":[${'1,'.repeat(MAX_IMPORT_ITEMS)}1]}`)).toThrow(refusal('IMPORT_TOO_LONG'));
  // Unclosed, so a parser that got to the end would report that instead.
  expect(() => valuesOf('a.yml', `a: [${'1,'.repeat(2_000_000)}`)).toThrow(refusal('IMPORT_TOO_LONG'));
  expect(() => importConfig(new Uint8Array(MAX_IMPORT_BYTES + 1))).toThrow(refusal('CONFIG_IMPORT_TOO_LARGE'));
});
