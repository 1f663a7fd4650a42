import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { logOf } from '@/e2e/support/edit-data-files';
import { OPCODE } from '@/lib/admin/history/files/transaction-parser';
import { OPEN_ACL } from '@/lib/model/znode';
import { RequestWriter } from '@/lib/zk';
import { openForTest, temporaryFolder } from './written-files';

vi.mock('node:zlib', async (importOriginal) => {
  const zlib = await importOriginal();
  return { ...zlib, gunzipSync: vi.fn(zlib.gunzipSync) };
});

const [LOGS, NODES_IN_LOG] = [3, 30];
/** With this many zeros after their records, only two logs fit in memory. */
const PADDING = gzipSync(Buffer.alloc(44 * 2 ** 20), { level: 1 });

/** The upper half of the time changes in the middle of a log. */
const timeOf = (zxid) => 400 * 2 ** 32 - 45 + zxid;

function createOf(zxid) {
  const header = new RequestWriter()
    .long(1n)
    .int(zxid)
    .long(BigInt(zxid))
    .long(BigInt(timeOf(zxid)))
    .int(OPCODE.create);
  const body = header.string(`/n${zxid}`).string(`data ${zxid}`).acl(OPEN_ACL);
  return Buffer.concat([body.bytes, Buffer.of(0)]);
}

test('a walk that jumps between more compressed logs than fit in memory does not decompress one for each node', () => {
  const folder = temporaryFolder();
  const logs = Array.from({ length: LOGS }, (_, log) =>
    Array.from({ length: NODES_IN_LOG }, (_, index) => 1 + log * NODES_IN_LOG + index),
  );
  for (const zxids of logs) {
    const bytes = Buffer.concat([gzipSync(logOf(zxids.map(createOf))), PADDING]);
    writeFileSync(join(folder, `log.${zxids[0].toString(16)}.gz`), bytes);
  }
  const history = openForTest(folder);
  const tree = history.treeAt();
  gunzipSync.mockClear();

  const jumping = logs[0].flatMap((_, index) => logs.map((zxids) => zxids[index]));
  expect(jumping.map((zxid) => String(tree.nodeAt(`/n${zxid}`).data))).toEqual(jumping.map((zxid) => `data ${zxid}`));
  expect(jumping.map((zxid) => tree.nodeAt(`/n${zxid}`).stat.ctime)).toEqual(jumping.map(timeOf));
  expect(Array.from(history.changes(), ({ time }) => time)).toEqual(logs.flat().map(timeOf));
  expect(gunzipSync.mock.calls.length).toBeLessThan(jumping.length / 3);
});
