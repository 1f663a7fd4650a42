import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareNames, sortNames } from './natural-order';

test('numbers sort by value, of any length, and case only breaks ties', () => {
  const sorted = [
    '9',
    '10',
    'A',
    'a',
    'b',
    'n-02',
    'n-2',
    'n-10',
    'n-99999999999999999998',
    'n-99999999999999999999',
    '节点',
  ];
  expect(sortNames(sorted.toReversed())).toEqual(sorted);
});

test('the order is total, so every way of sorting agrees', () => {
  const name = fc.string({ unit: fc.constantFrom(...'aAb0019-_éÉ中'), maxLength: 5 });
  fc.assert(
    fc.property(fc.uniqueArray(name, { minLength: 30, maxLength: 30 }), (names) => {
      const sorted = sortNames(names);
      const signs = sorted.map((a) => sorted.map((b) => Math.sign(compareNames(a, b))));
      expect(signs).toEqual(sorted.map((_, i) => sorted.map((_, j) => Math.sign(i - j))));
    }),
  );
});
