import { expect, expectAccessible, test } from '../support/browser';
import { horizontalOverflows } from '../support/page-checks';

for (const [locale, summary] of [
  ['en', 'Create a config file, or replace all its keys'],
  ['zh-CN', '创建配置文件，或替换其全部键'],
] as const) {
  test.describe(locale, () => {
    test.use({ locale, viewport: { width: 390, height: 800 } });

    test(`the reference page of the API loads nothing else, and can be read on a phone`, async ({
      page,
      dashboard,
    }) => {
      const address = `${dashboard.origin}/api/v1/docs`;
      const requested: string[] = [];
      page.on('request', (request) => requested.push(request.url()));
      await page.goto(address);

      await page.locator('summary', { hasText: summary }).press('Enter');
      await expect(page.getByText('dryRun?: boolean = false').first()).toBeVisible();
      expect(await horizontalOverflows(page)).toEqual([]);
      expect(requested).toEqual([address]);
      await expectAccessible(page);
    });
  });
}
