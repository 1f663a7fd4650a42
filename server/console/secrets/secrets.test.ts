import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Secrets } from './secrets';

const secrets = new Secrets({ key: 'key' }, { name: 'main', configRoots: [] });

test('successive answers are masked exactly as single ones, wherever a record moves', () => {
  const field = fc.constantFrom('metadata', 'snippet', 'key', 'value', 'name', 'password', 'other');
  const text = fc.constantFrom('password', 'plain', 'password=a', '/dubbo%3A%2F%2Fhost%3Ftoken%3Db');
  const recordsOf = (value) => fc.dictionary(field, fc.oneof(value, fc.array(value, { maxLength: 2 })));
  const states = fc
    .array(recordsOf(text), { minLength: 1, maxLength: 3 })
    .chain((shared) => fc.array(recordsOf(fc.oneof(text, fc.constantFrom(...shared)))));
  fc.assert(
    fc.property(states, (all) => {
      const next = secrets.successiveAnswers();
      for (const state of all) expect(next(state)).toEqual(secrets.answer(state));
    }),
    { numRuns: 300 },
  );
});

test('an address is shown, even if its host is named like a secret', () => {
  const shown = { address: 'token-server:20880', hosts: 'secret-1:2181,secret-2:2181/app', leader: 'secret-1:2181' };
  expect(secrets.answer(shown)).toEqual(shown);
  expect(JSON.stringify(secrets.answer({ address: 'token:hidden', value: 'pwd:1234' }))).not.toMatch(/hidden|1234/);
});

test('what is equal to the state before is not masked again', () => {
  const next = secrets.successiveAnswers();
  const row = (id) => ({ id, metadata: { password: 'hidden' } });
  const [before, after] = [next([row(1), row(2)]), next([row(2)])];
  expect(after[0]).toBe(before[1]);
  expect(after[0].metadata.password).not.toContain('hidden');
});
