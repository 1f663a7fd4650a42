import { expect, test } from 'vitest';
import { parseInstant } from './instant';

const NOW = Date.UTC(2025, 2, 1, 12);

test.each([
  ['0X001A', { zxid: '0x1a' }],
  ['0xffffffffffffffff', { zxid: '0xffffffffffffffff' }],
  ['now', { time: NOW }],
  ['2h ago', { time: NOW - 7_200_000 }],
  [' 90  Seconds ago ', { time: NOW - 90_000 }],
  ['1.5d ago', { time: NOW - 129_600_000 }],
  ['2025-03-01T03:12:00.250Z', { time: Date.UTC(2025, 2, 1, 3, 12, 0, 250) }],
  ['2025-03-01 03:12:00,250 UTC', { time: Date.UTC(2025, 2, 1, 3, 12, 0, 250) }],
  ['2025-03-01T11:12+08:00', { time: Date.UTC(2025, 2, 1, 3, 12) }],
  ['2025-03-01T11:12:00+0800', { time: Date.UTC(2025, 2, 1, 3, 12) }],
  ['2025-03-01T11:12+08', { time: Date.UTC(2025, 2, 1, 3, 12) }],
  ['2025-03-01 03:12', { time: new Date(2025, 2, 1, 3, 12).getTime() }],
  ['2025-03-01', { time: new Date(2025, 2, 1).getTime() }],
])('reads %j', (text, instant) => {
  expect(parseInstant(text, NOW)).toEqual(instant);
});

test.each([
  '',
  '26',
  '0x',
  `0x1${'0'.repeat(16)}`,
  '2h',
  '2 months ago',
  '03/01/2025',
  '2025-02-30',
  '2025-03-01T25:00',
  '999999999w ago',
])('refuses %j', (text) => {
  expect(() => parseInstant(text, NOW)).toThrow(expect.objectContaining({ code: 'BAD_INSTANT' }));
});
