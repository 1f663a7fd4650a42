import { copyFile, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { makeCertificates } from '@/e2e/secure/certificates';
import { isSameCluster } from '@/server/console/cluster-set';
import { changedKeys, keysThatNeedRestart } from './compare-settings';
import { readSettings } from './read-settings';
import { WatchedFiles } from './watched-files';

async function settingsFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'zoodeck-settings-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const pathOf = (name) => join(folder, name);
  const write = (settings) => writeFile(pathOf('zoodeck.yaml'), JSON.stringify({ version: 1, ...settings }));
  async function read(typed = {}) {
    const files = new WatchedFiles();
    const flags = { config: pathOf('zoodeck.yaml'), host: '127.0.0.1', port: 9180, ...typed };
    return { files, settings: await readSettings(flags, new Set(Object.keys(typed)), files.add) };
  }
  return { folder, pathOf, write, read };
}

const MAIN = { name: 'main', hosts: '127.0.0.1:1' };

test('a renewed certificate changes its cluster, but is refused until its key has come too', async () => {
  const { folder, pathOf, write, read } = await settingsFolder();
  await makeCertificates(folder);
  await write({ clusters: [{ ...MAIN, tls: { cert: { file: 'client.crt' }, key: { file: 'client.key' } } }] });
  const before = await read();
  expect(await before.files.changes()).toBeUndefined();

  await rm(pathOf('client.crt'));
  expect(await before.files.changes()).toBeDefined();
  await copyFile(pathOf('server.crt'), pathOf('client.crt'));
  await expect(read()).rejects.toThrow(/clusters\[0\]: .*key/);
  await copyFile(pathOf('server.key'), pathOf('client.key'));
  expect(changedKeys(before.settings, (await read()).settings)).toEqual(['clusters']);
});

test('an imported .proto file changes its cluster, and decoding with a type does not', async () => {
  const { pathOf, write, read } = await settingsFolder();
  await writeFile(pathOf('order.proto'), 'syntax = "proto3"; import "item.proto"; message Order { Item item = 1; }');
  await writeFile(pathOf('item.proto'), 'syntax = "proto3"; message Item { string name = 1; }');
  await write({
    clusters: [{ ...MAIN, protobuf: { files: ['order.proto'], types: [{ path: '/o', type: 'Order' }] } }],
  });
  const before = await read();
  before.settings.clusters[0].protobuf[0].type.decode(Uint8Array.of(10, 0));
  expect(changedKeys(before.settings, (await read()).settings)).toEqual([]);

  await writeFile(pathOf('item.proto'), 'syntax = "proto3"; message Item { string title = 1; }');
  expect(await before.files.changes()).toBeDefined();
  expect(changedKeys(before.settings, (await read()).settings)).toEqual(['clusters']);
});

test('a setting needs a restart only if no flag overrides it', async () => {
  const { write, read } = await settingsFolder();
  await write({ clusters: [MAIN] });
  const before = await read();
  await write({ clusters: [MAIN], listen: { port: 1 }, dataDir: 'data', publicUrl: 'https://zk.example.com/zk' });
  const needRestart = async (typed) => keysThatNeedRestart(before.settings, (await read(typed)).settings).sort();
  expect(await needRestart()).toEqual(['basePath', 'dataDir', 'listen', 'publicUrl']);
  expect(await needRestart({ port: 9180 })).toEqual(['basePath', 'dataDir', 'publicUrl']);
});

test('a cluster stays the same when another is added on its servers', async () => {
  const { write, read } = await settingsFolder();
  await write({ clusters: [MAIN] });
  const [alone] = (await read()).settings.clusters;
  await write({ clusters: [MAIN, { ...MAIN, name: 'second' }] });
  expect((await read()).settings.clusters.map((cluster) => isSameCluster(cluster, alone))).toEqual([true, false]);
});
