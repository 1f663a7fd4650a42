import { expect, test } from 'vitest';
import { literalPattern } from '../snippet';
import { excerptOf } from './search';

test('an excerpt has no half characters at its cuts', () => {
  const excerpt = excerptOf(`${'😀'.repeat(20)} (A) ${'😀'.repeat(50)}`, literalPattern('(a)'));
  expect(excerpt).toEqual({ before: `…${'😀'.repeat(7)} `, match: '(A)', after: ` ${'😀'.repeat(39)}…` });
});
