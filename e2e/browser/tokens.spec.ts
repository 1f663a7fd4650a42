import { expect, expectAccessible, test } from '../support/browser';

test('a token is made, shown once, listed and revoked', async ({ page }) => {
  await page.goto('/tree');
  await page.getByRole('button', { name: 'Account and language' }).click();
  await page.getByRole('menuitem', { name: 'API tokens' }).click();
  const dialog = page.getByRole('dialog', { name: 'API tokens' });
  await expect(dialog).toContainText('There are no tokens to show.');

  await dialog.getByLabel('Name').fill('deploy');
  await dialog.getByLabel('Role').selectOption('Editor');
  await dialog.getByLabel('Path').fill('/shop');
  await dialog.getByLabel('Path').press('Enter');
  await expect(dialog.getByText(/^zdk_[0-9a-f]{48}$/)).toBeVisible();
  await expect(dialog.getByRole('button', { name: 'Copy the token' })).toBeFocused();
  await expect(dialog.getByRole('listitem')).toContainText(/deploy.*Editor.*\/shop.*Last used\s*Never/);

  await dialog.getByRole('button', { name: 'Done' }).click();
  await expect(dialog).not.toContainText('zdk_');
  await expectAccessible(page);

  await dialog.getByRole('button', { name: 'Revoke deploy' }).click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Revoke' }).click();
  await expect(dialog).toContainText('There are no tokens to show.');
});
