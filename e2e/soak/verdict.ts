import type { History } from '../faults/history';
import { judge } from './checkers';
import { entriesOf, readJournal } from './journal';

const SHOWN_FINDINGS = 5;

/** Prints the verdict on a recorded history, and gives whether it passed. */
export function printVerdict(file: string): boolean {
  const history = readJournal(file);
  console.log(`\n${file}\nseed ${entriesOf(history, 'plan')[0]?.seed}\n${tally(history)}\n`);
  const verdict = Object.entries(judge(history));
  for (const [promise, findings] of verdict) {
    console.log(`${findings.length === 0 ? 'ok  ' : 'FAIL'}  ${promise}`);
    for (const finding of findings.slice(0, SHOWN_FINDINGS)) console.log(`        ${finding}`);
    if (findings.length > SHOWN_FINDINGS) console.log(`        and ${findings.length - SHOWN_FINDINGS} more`);
  }
  return verdict.every(([, findings]) => findings.length === 0);
}

function tally(history: History): string {
  const labels = [
    ...entriesOf(history, 'fault').map(({ fault, hasTaken }) => `${fault}, ${hasTaken ? 'in full' : 'brief'}`),
    ...entriesOf(history, 'save').map(({ outcome }) => `save, ${outcome}`),
    ...entriesOf(history, 'write').map(({ accepted }) => `write, ${accepted ? 'accepted' : 'refused'}`),
    ...history.flatMap(({ kind }) =>
      ['plan', 'fault', 'save', 'write', 'remains', 'ending'].includes(kind) ? [] : kind,
    ),
  ];
  const counts = new Map<string, number>();
  for (const label of labels.sort()) counts.set(label, (counts.get(label) ?? 0) + 1);
  return [...counts].map(([label, count]) => `${String(count).padStart(8)}  ${label}`).join('\n');
}
