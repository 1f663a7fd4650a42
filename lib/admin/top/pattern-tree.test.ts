import { expect, test } from 'vitest';
import { foldName, mostGrown, mostWritten, PatternTree } from './pattern-tree';

const UUID = '0f8fad5b-d9cb-469f-a165-70867728950e';

function summaryOf(paths) {
  const tree = new PatternTree('/');
  for (const path of paths) {
    const { own } = tree.patternOf(path);
    own.writes++;
    own.creates++;
  }
  return tree.summarize();
}
const range = (count, pathOf) => Array.from({ length: count }, (_, index) => pathOf(index));
const written = (patterns) =>
  mostWritten(patterns, 'writes', 9).map(({ pattern, path, own }) => [pattern, path, own.writes]);

test.each([
  ['0000000012', '*'],
  ['item-0000000012', 'item-*'],
  ['item--2147483648', 'item-*'],
  ['queue70000000012', 'queue*'],
  [`_c_${UUID}-lock-0000000012`, '_c_*-lock-*'],
  [`${UUID.replaceAll('-', '')}__lock__0000000012`, '*__lock__*'],
  ['x-72057594037927941-0000000012', 'x-*-*'],
  ['owner-0x100000a3f2c0001', 'owner-*'],
  ['10.0.0.12:20880', '10.0.0.12:20880'],
  ['2025-03-01', '2025-03-01'],
  ['dubbo%3A%2F%2Fa%3Fx%3D1%261234567890password%3Dp', 'dubbo%3A%2F%2Fa%3Fx%3D1%261234567890password%3Dp'],
])('%s is folded to %s', (name, folded) => {
  expect(foldName(name)).toBe(folded);
});

test('names are folded in the middle of a path, and a row leads to the nearest real node', () => {
  const patterns = summaryOf(range(3, (index) => `/jobs/job-000000000${index}/state`));
  expect(written(patterns)).toEqual([['/jobs/job-*/state', '/jobs', 3]]);
});

test('many siblings become one row, except a busy one, and memory stays bounded', () => {
  const patterns = summaryOf([
    ...range(500, () => '/users/hot/cart'),
    ...range(20_000, (index) => `/users/u${index}/cart`),
  ]);
  expect(written(patterns)).toEqual([
    ['/users/*/cart', '/users', 20_000],
    ['/users/hot/cart', '/users/hot/cart', 500],
  ]);
  expect(patterns).toHaveLength(6);
});

test('a growing subtree is listed without the ancestors that it explains', () => {
  const patterns = summaryOf([
    ...range(30, (index) => `/a/b/c/${index}`),
    ...range(20, (index) => `/z/q-${1e9 + index}`),
  ]);
  expect(mostGrown(patterns, 'nodes', 2).map(({ pattern, total }) => [pattern, total.nodes])).toEqual([
    ['/a/b/c', 30],
    ['/z/q-*', 20],
  ]);
});
