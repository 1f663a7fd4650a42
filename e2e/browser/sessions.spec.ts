import { test as base, expect, expectAccessible } from '../support/browser';
import { startTestServer } from '../support/zookeeper';

const WHITELIST = '4lw.commands.whitelist=srvr,mntr,cons,dump,dirs';

/** A client that owns one of each, and a node that no screen knows. */
async function ownEverything(zk) {
  const own = (path, text, sequential) =>
    zk.create(path, Buffer.from(text), { mode: 'ephemeral', parents: 'persistent', sequential });
  await own('/zk.service.node0', '');
  await own('/locks/report/lock-', '', true);
  await own('/services/billing/a', JSON.stringify({ name: 'billing', address: '192.0.2.5', port: 8080 }));
  await own('/app/worker', '192.0.2.77');
  return zk.session.id;
}

const rowOf = (page, id) => page.getByRole('row', { name: id });
const paneOf = (page, id) => page.getByRole('region', { name: `Session ${id}` });

base(
  'where all commands are allowed, every session is listed and opens onto all it owns',
  async ({ page, zk, connect, zookeeper }) => {
    const id = await ownEverything(zk);
    const idle = (await connect()).session.id;
    await page.goto('/services?service=/services/billing');
    await page.getByRole('button', { name: '192.0.2.5:8080' }).first().click();
    await page.getByRole('link', { name: id }).click();

    const pane = paneOf(page, id);
    await expect(pane.getByRole('listitem')).toHaveText([
      'Slot/zk.service.node0',
      'Lock/locks/report',
      'Registrationbilling',
      'Node/app/worker',
    ]);
    await expect(pane).toContainText(zookeeper.hosts);
    await expect(rowOf(page, id)).toContainText(/127\.0\.0\.1:\d+.*1 slot1 lock1 registration/);
    await expect(rowOf(page, idle)).toBeVisible();
    await expect(rowOf(page, 'This dashboard')).toHaveCount(2);

    await page.getByRole('searchbox').fill('BILLING');
    await expect(page.getByRole('row')).toHaveCount(2);
    await pane.getByRole('link', { name: '/app/worker' }).click();
    await page.getByRole('tab', { name: 'Stat' }).click();
    await page.getByRole('link', { name: id }).click();
    await expect(pane).toBeVisible();

    await Promise.all(['/zk.service.node0', '/services/billing/a'].map((path) => zk.delete(path)));
    await expect(rowOf(page, id)).toContainText('Lock/locks/report');

    await zk.close();
    await expect(pane).toContainText('No server that answered lists this session');
    await expect(pane).toContainText('It owns no ephemeral nodes.');
    await expect(rowOf(page, id)).toHaveCount(0);
  },
);

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
  strict: async ({}, use) => {
    const server = await startTestServer({ settings: { '4lw.commands.whitelist': 'srvr' } });
    await use(server);
    await server.dispose();
  },
  hosts: ({ strict }, use) => use(strict.hosts),
});

test('a server that allows only srvr gives what it can, and the rest is unknown', async ({ page, zk, connect }) => {
  const id = await ownEverything(zk);
  const idle = (await connect()).session.id;
  await page.goto(`/sessions?id=0x0${id.slice(2).toUpperCase()}`);
  await expect(rowOf(page, id)).toContainText(/unknown.*1 slot1 lock1 registration/);
  await expect(rowOf(page, idle)).toHaveCount(0);
  await expect(page.getByText(WHITELIST)).toHaveCount(2);

  const pane = paneOf(page, id);
  await expect(pane.getByRole('listitem')).toHaveCount(3);
  await pane.getByRole('button', { name: 'Search the tree' }).click();
  await expect(pane.getByRole('listitem').last()).toHaveText('Node/app/worker');
  await expect(pane).toContainText('Address hint192.0.2.77');
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Ensemble' }).click();
  await expect(page.getByRole('article')).toContainText(/Standalone.*≈ .*Watchesunknown/);
  await expect(page.getByText(WHITELIST)).toBeVisible();
});
