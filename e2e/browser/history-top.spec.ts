import { expect, expectAccessible, test as withoutFiles } from '../support/browser';
import { filesOf } from '../support/history';

const test = withoutFiles.extend({ serve: ({ zookeeper }, use) => use({ args: ['--files', filesOf(zookeeper)] }) });

test('the path and the client that fill the disk are found in the logs, and live', async ({ page, zk, connect }) => {
  const firstRow = (table: string) => page.getByRole('table', { name: table, exact: true }).getByRole('row').nth(1);
  await zk.create('/queue', null);
  const producer = await connect();
  const session = producer.session.id ?? '';
  const produce = () => producer.create('/queue/item-', Buffer.alloc(1000), { sequential: true, mode: 'ephemeral' });
  await Promise.all(Array.from({ length: 30 }, produce));

  await page.goto('/ensemble');
  await page.getByRole('link', { name: 'Who writes most?' }).click();
  await expect(firstRow('Paths')).toContainText(/\/queue\/item-\*.*100%.*KiB30$/);
  await expect(firstRow('Growing subtrees')).toContainText(/\/queue\/item-\*.*\+30$/);
  await expectAccessible(page);
  await firstRow('Paths').getByTitle(session).click();
  await expect(page.getByLabel('Session id')).toHaveValue(session);
  await page.goBack();

  await page.getByRole('radio', { name: 'Live' }).click();
  await page.getByLabel('Duration').selectOption('3 s');
  const sample = page.getByRole('button', { name: 'Sample' });
  const writer = page
    .getByRole('row')
    .filter({ hasText: /seen writing.*create/ })
    .getByTitle(session);
  await sample.click();
  await expect(async () => {
    await produce();
    // On a stalled machine, a sample can pass between two writes.
    if (await page.getByText(/^0 writes seen/).isVisible()) await sample.click();
    expect([await firstRow('Paths').count(), await writer.count()]).toEqual([1, 1]);
  }).toPass({ intervals: [50] });
  await expect(firstRow('Paths')).toContainText(/\/queue\/item-\*.*Ephemeral, owned by/);
  await expect(firstRow('Paths').getByTitle(session)).toBeVisible();
  await expect(page.getByRole('table', { name: 'Paths', exact: true })).toContainText('Writes/s');
  await expectAccessible(page);
});

withoutFiles('a tab that is clicked the moment the page takes clicks is shown', async ({ page }) => {
  // Next first calls replaceState as it hydrates the page, and begins to follow the URL in a later task.
  await page.addInitScript(() => {
    const { replaceState } = History.prototype;
    History.prototype.replaceState = function (...args) {
      History.prototype.replaceState = replaceState;
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () =>
        document.querySelector('[role=tab]:last-child')?.dispatchEvent(new MouseEvent('mousedown', { bubbles: true }));
      port2.postMessage(null);
      replaceState.apply(this, args);
    };
  });
  await page.goto('/history');
  await expect(page.getByRole('tab', { name: 'Top', selected: true })).toBeVisible();
  await expect(page).toHaveURL(/tab=top$/);
});
