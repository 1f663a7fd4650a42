import { expect, test } from 'vitest';
import { FAULT_KINDS, scheduleOf } from './schedule';

const faultsOf = (seed, count) => scheduleOf(seed, count).flatMap(({ faults }) => faults);

test('a seed gives one schedule, and a shorter run is the start of a longer', () => {
  expect(faultsOf(1, 200)).toHaveLength(200);
  expect(faultsOf(1, 200).slice(0, 50)).toEqual(faultsOf(1, 50));
  expect(faultsOf(2, 50)).not.toEqual(faultsOf(1, 50));
});

test('the shortest run has every kind in full', () => {
  const kinds = faultsOf(3, FAULT_KINDS.length).flatMap(({ kind, isBrief }) => (isBrief ? [] : kind));
  expect(kinds.toSorted()).toEqual(FAULT_KINDS.toSorted());
});

test('faults overlap, but never two among the servers', () => {
  const rounds = scheduleOf(4, 500).map(({ faults }) => faults.map(({ kind }) => kind));
  expect(Math.max(...rounds.map(({ length }) => length))).toBeGreaterThan(1);
  expect(Math.max(...rounds.map((kinds) => kinds.filter((kind) => /Leader|Follower/.test(kind)).length))).toBe(1);
});
