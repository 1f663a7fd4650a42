import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { logOf } from '@/e2e/support/edit-data-files';
import { OPCODE } from '@/lib/admin/history/files/transaction-parser';
import { IntTable } from '@/lib/admin/history/index/int-table';
import { OPEN_ACL } from '@/lib/model/znode';
import { RequestWriter } from '@/lib/zk';
import { openForTest, temporaryFolder } from './written-files';

const [ROUNDS, QUEUED] = [3000, 5];

/** Each round writes `/queue`, adds an item to it, and takes an old one. Returns the zxid at the end of each. */
function writeQueueLog(folder) {
  const [payloads, ends] = [[], []];
  function add(opcode, path, rest = (body) => body.bytes) {
    const zxid = payloads.length + 1;
    payloads.push(
      Buffer.from(rest(new RequestWriter().long(1n).int(zxid).long(BigInt(zxid)).long(1n).int(opcode).string(path))),
    );
  }
  const create = (path) =>
    add(OPCODE.create, path, (body) => Buffer.concat([body.string('').acl(OPEN_ACL).bytes, Buffer.of(0)]));
  create('/queue');
  for (let round = 0; round < ROUNDS; round++) {
    add(OPCODE.setData, '/queue', (body) => body.string(`${round}`).int(round + 1).bytes);
    create(`/queue/${round}`);
    if (round >= QUEUED) add(OPCODE.delete, `/queue/${round - QUEUED}`);
    ends.push(`0x${payloads.length.toString(16)}`);
  }
  writeFileSync(join(folder, 'log.1'), logOf(payloads));
  return ends;
}

test('a busy queue is right at every instant, and an early one is found without going through all that followed', () => {
  const folder = temporaryFolder();
  const ends = writeQueueLog(folder);
  const history = openForTest(folder);
  function stateAt(round) {
    const tree = history.treeAt({ zxid: ends[round] });
    const { data, counter } = tree.nodeAt('/queue');
    return [
      String(data),
      counter,
      ...tree
        .childrenOf('/queue')
        .map(Number)
        .sort((a, b) => b - a),
    ].join();
  }
  const expected = (round) =>
    [round, round + 1, ...Array.from({ length: Math.min(QUEUED, round + 1) }, (_, age) => round - age)].join();
  expect(ends.map((_, round) => stateAt(round))).toEqual(ends.map((_, round) => expected(round)));

  const reads = vi.spyOn(IntTable.prototype, 'get');
  stateAt(10);
  expect(reads.mock.calls.length).toBeLessThan(ROUNDS);
  reads.mockRestore();
});
