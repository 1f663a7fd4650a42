import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { BUILT_CLI, CHECKOUT, Running } from '../support/command';
import { test } from '../support/fixture';
import { readChildren, writeNodes } from '../support/nodes';

/** Leaves out the examples that need a secured server, and those that run until they are interrupted. */
async function examplesIn(page) {
  const manual = await readFile(join(CHECKOUT, 'docs', page), 'utf8');
  return [...manual.matchAll(/```sh\n(.*?)```/gs)]
    .map(([, shown]) => shown)
    .filter((shown) => !/--tls|watch/.test(shown));
}

test('the manual’s commands work, in the order shown', { timeout: 300_000 }, async ({ hosts, zk }) => {
  const cwd = await mkdtemp(join(tmpdir(), 'zoodeck-manual-'));
  onTestFinished(() => rm(cwd, { recursive: true }));
  const logo = Buffer.from([0x89, 0x50, 0x00, 0xff]);
  const files = { 'logo.png': logo, 'orders.properties': 'pool.size=10\n', 'orders.yml': 'pool: { size: 30 }\n' };
  for (const [name, content] of Object.entries(files)) await writeFile(join(cwd, name), content);
  await writeNodes(zk, '/staging/app', { mode: 'blue' });

  const examples = [...(await examplesIn('commands.md')), ...(await examplesIn('export.md'))];
  const script = ['zoodeck() { "$NODE" "$CLI" "$@"; }', ...examples].join('\n');
  const env = { ...process.env, NODE: process.execPath, CLI: BUILT_CLI, ZOODECK_ZK: hosts };
  const shell = new Running('sh', ['-exc', script], { cwd, env });

  expect(await shell.exited, shell.stderr).toBe(0);
  expect(await readFile(join(cwd, 'copy.png'))).toEqual(logo);
  expect(await readChildren(zk, '/app')).toEqual({ mode: 'green' });
  expect(await readChildren(zk, '/distributeConfigure/cfgFile/orders')).toEqual({ 'pool.size': '20' });
});
