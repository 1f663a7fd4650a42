/** Edits of real snapshots and logs. Half of them get right checksums again, so that they reach the parsers. */
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeFilesOnce } from '@/e2e/history/written-files';
import { logOf, recordsOf, sealed, withoutSeals } from '@/e2e/support/edit-data-files';
import { openHistory, openTreeAt } from '@/lib/admin/history/open-history';
import { describeError, isZoodeckError } from '@/lib/model/errors';
import { isNodeName, joinPath } from '@/lib/model/paths';
import { mutatedBytes } from './mutations';

const numRuns = Number(process.env.ZOODECK_FUZZ_RUNS ?? 100);
const written = writeFilesOnce();

function attempt(read) {
  try {
    read();
  } catch (error) {
    if (!isZoodeckError(error) || !error.code.startsWith('HISTORY_')) throw error;
    expect(error.message).not.toMatch(/undefined|NaN/);
  }
}

function visit(tree, path) {
  expect(tree.nodeAt(path)).toBeDefined();
  // An edit can leave bytes that are no name.
  for (const name of tree.childrenOf(path).filter(isNodeName)) visit(tree, joinPath(path, name));
}

/** Reads everything. `onHistory` sees the index if there is one. */
function readAll(files, onHistory = () => {}) {
  attempt(() => openTreeAt([files]).close());
  attempt(() => {
    const history = openHistory([files]);
    try {
      const { trees, notes } = history.coverage();
      for (const note of notes) expect(describeError(note)).not.toMatch(/undefined|NaN/);
      for (const change of history.changes()) expect(history.detailsOf(change)?.change).toEqual(change);
      for (const { to } of trees) visit(history.treeAt({ zxid: to.zxid }), '/');
      attempt(() => history.treeAt({ time: 0 }));
      onHistory(history);
    } finally {
      history.close();
    }
  });
}

function fewFiles() {
  const { files, logs, snapshots } = written.copy();
  for (const file of [...logs.slice(2), ...snapshots.slice(2)]) rmSync(file);
  const payloads = recordsOf(readFileSync(logs[0])).map(({ payload }) => payload);
  return { files, log: logs[0], payloads, snapshots };
}

function check(inputs, holds) {
  fc.assert(fc.property(inputs, holds), { numRuns });
}

const timeout = Math.max(60_000, numRuns * 100);

test('a damaged log never gives a value that was not written', { timeout }, () => {
  const { files, log, payloads } = fewFiles();
  check(mutatedBytes([logOf(payloads)]), (bytes) => {
    writeFileSync(log, bytes);
    readAll(files, (history) => {
      for (const change of history.changes({ path: '/counter' })) {
        expect(String(history.detailsOf(change).after.data)).toBe(`${written.zxids.indexOf(change.zxid)}`);
      }
    });
  });
});

test('a record with a right checksum and wrong contents gives an answer or a known error', { timeout }, () => {
  const { files, log, payloads } = fewFiles();
  const edits = fc
    .nat(5)
    .chain((index) => mutatedBytes([payloads[index]]).map((payload) => payloads.with(index, payload)));
  check(edits, (edited) => {
    writeFileSync(log, logOf(edited));
    readAll(files);
  });
});

test('so does a snapshot, with a right checksum or a wrong one', { timeout }, () => {
  const { files, snapshots } = fewFiles();
  rmSync(snapshots[0]);
  const whole = readFileSync(snapshots[1]);
  check(fc.oneof(mutatedBytes([whole]), mutatedBytes([withoutSeals(whole)]).map(sealed)), (bytes) => {
    writeFileSync(snapshots[1], bytes);
    readAll(files);
  });
});
