/** The screens at a past instant, and a dashboard on the files alone. */
import type { Page } from '@playwright/test';
import { createConfig } from '@/lib/sdk/config';
import { test as base, expect, expectAccessible } from '../support/browser';
import { TestDashboard } from '../support/dashboard';
import { filesOf } from '../support/history';
import { writeNodes } from '../support/nodes';
import { curatorEntry, register } from '../support/registry-nodes';
import { configPage } from './config-page';
import { button, editor, row } from './tree-page';

const testOn = (needsServer: boolean) =>
  base.extend({
    dashboard: async ({ zookeeper, faultProxy }, use) => {
      const servers = needsServer ? ['--zk', faultProxy.hosts] : [];
      const dashboard = await TestDashboard.start(['serve', '--files', filesOf(zookeeper), ...servers]);
      await use(dashboard);
      await dashboard.dispose();
      expect(dashboard.process.stderr).not.toContain('unexpected error');
    },
  });
const [test, filesOnlyTest] = [testOn(true), testOn(false)];

const banner = (page: Page) => page.getByRole('region', { name: 'Past instant' });
const open = (page: Page, name: string) => page.getByRole('navigation').first().getByRole('link', { name }).click();

test('the screens show one past instant, and the present stays as it was left', async ({ page, zk, connect }) => {
  const leaving = await connect();
  const files = createConfig(zk);
  await files.create('app.properties', { size: 'small' });
  await register(leaving, curatorEntry('/services/orders', '192.0.2.1', 80));
  await register(leaving, ['/locks/nightly/lock-', ''], { sequential: true });
  await register(leaving, ['/worker.node0', '1']);
  await writeNodes(zk, '/', { 'app/gone': 'password=swordfish', 'app/note': 'one' });
  const then = (await zk.exists('/app/note')).mzxid;
  await leaving.close();
  await files.update('app.properties', { size: 'large' });
  await writeNodes(zk, '/', { 'app/note': 'two' });
  await zk.delete('/app/gone');
  const config = configPage(page);
  const main = page.getByRole('main');

  await test.step('an instant outside the files is refused with their range, and one inside is shown', async () => {
    await config.open();
    await config.value('size').fill('draft');
    await button(page, 'View the past').click();
    const instant = page.getByRole('textbox', { name: 'Instant' });
    await instant.fill('2001-02-03 04:05');
    await instant.press('Enter');
    await expect(page.getByRole('dialog')).toContainText('They cover');
    await instant.fill(then);
    await instant.press('Enter');
    await expect(banner(page)).toContainText(then);
    await expect(config.value('size')).toHaveValue('small');
    await expect(config.value('size')).not.toBeEditable();
    await expect(config.draftBadge).toBeHidden();
    await open(page, 'Config');
    await expect(page.getByText('Choose a file')).toBeVisible();
    await expect(page.getByText('Edits stay in a draft')).toBeHidden();
  });

  await test.step('links keep the instant', async () => {
    await open(page, 'Services');
    await expect(main).toContainText('orders');
    await open(page, 'Locks');
    await expect(main).toContainText('/locks/nightly');
    await expect(button(page, 'Force release')).toBeDisabled();
    await open(page, 'Tree');
    await row(page, 'app').click();
    await row(page, 'gone').click();
    await button(page, 'Reveal').click();
    await expect(editor(page)).toHaveText('password=swordfish');
    await expect(button(page, 'Restore…')).toBeEnabled();
    await expectAccessible(page);
  });

  await test.step('a step goes to the next change of the selected node', async () => {
    await row(page, 'note').click();
    await expect(editor(page)).toHaveText('one');
    await button(page, 'Next change').click();
    await expect(editor(page)).toHaveText('two');
    await page.goBack();
    await expect(editor(page)).toHaveText('one');
    await page.getByRole('tab', { name: 'History' }).click();
    await expect(page.getByRole('tabpanel')).toContainText('created');
    await page.getByRole('tab', { name: 'Data' }).click();
  });

  await test.step('the draft has survived', async () => {
    await button(page, 'Back to now').click();
    await expect(editor(page)).toHaveText('two');
    await expect(banner(page)).toBeHidden();
    await expect(button(page, 'View the past')).toBeFocused();
    await config.open();
    await expect(config.value('size')).toHaveValue('draft');
  });
});

test('Activity links to the state before a change, which an outage leaves alone', async ({ page, zk, faultProxy }) => {
  const files = createConfig(zk);
  await files.create('app.properties', { size: 'small' });
  await page.goto('/activity?kind=config');
  const links = page.getByRole('link', { name: 'View before' });
  // What changes before the dashboard's first read is not logged.
  let attempt = 0;
  await expect(async () => {
    await files.update('app.properties', { attempt: String(++attempt) });
    await expect(links.first()).toBeVisible({ timeout: 1000 });
  }).toPass();
  await files.update('app.properties', { size: 'large', colour: 'red' });
  const link = page.getByRole('listitem').filter({ hasText: 'colour' }).locator(links);
  await expect(link).toBeVisible();

  await faultProxy.close();
  await expect(page.getByRole('main').getByRole('alert')).toBeVisible();
  await link.click();
  await expect(configPage(page).value('size')).toHaveValue('small');
  await expect(page).toHaveURL(/\/config\?file=[^&]+&at=0x[0-9a-f]+$/);
  await expect(page.getByRole('main')).not.toContainText(/Not live|No contact/);
});

filesOnlyTest('without --zk, the dashboard opens on the newest tree in the files', async ({ page, zk, chroot }) => {
  await writeNodes(zk, '/', { note: 'last words' });
  await page.goto('/');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Tree');
  await expect(banner(page)).toContainText('with no server');
  await expect(page.getByRole('navigation').getByRole('link', { name: /Overview|Sessions|Ensemble/ })).toHaveCount(0);

  await page.goto(`/tree?path=${chroot}/note`);
  await expect(editor(page)).toHaveText('last words');
  await expect(button(page, 'Restore…')).toBeHidden();
  await expect(page.getByRole('main').getByRole('alert')).toHaveCount(0);
  await page.goto(`/history?tab=top&source=live&path=${chroot}`);
  await expect(page.getByRole('main')).toContainText(`${chroot}/note`);
  await page.goto('/sessions');
  await expect(page.getByRole('main')).toContainText('This screen needs a live server');
});

base('without files, the time control says how to get them', async ({ page }) => {
  await page.goto('/locks?at=2h+ago');
  await expect(page.getByRole('main')).toContainText('The past of this cluster is not known');
  await button(page, 'Back to now').click();
  await button(page, 'View the past').click();
  await expect(page.getByRole('dialog')).toContainText('--files');
});
