/** What the live benchmarks start. Each of these runs `work`, and then ends what it started. */
import { fileURLToPath } from 'node:url';
import { type Browser, chromium, type Page } from '@playwright/test';
import { TestProcess } from '@/e2e/support/command';
import { TestDashboard } from '@/e2e/support/dashboard';
import { createChroot } from '@/e2e/support/zookeeper';
import { openConnection } from '@/lib/sdk/write-policy';
import type { Connection } from '@/lib/zk';
import { findChromium } from '../../../scripts/system-packages/chromium';
import { millisecondsOf } from '../sampling';
import type { BenchServer } from '../server';

type Work<Started, Result> = (started: Started) => Promise<Result>;

export interface Chroot {
  /** The connect string, with a chroot of its own. */
  hosts: string;
  /** A client that is independent of the dashboard. */
  zk: Connection;
}

const CONFIG_ROOT = '/distributeConfigure/cfgFile';
export const FILE_NAME = 'app.properties';
export const FILE = `${CONFIG_ROOT}/${FILE_NAME}`;

export function connect(hosts: string): Connection {
  return openConnection(hosts, { sessionTimeout: 120_000, connectTimeout: 30_000 });
}

export async function withChroot<Result>(server: BenchServer, work: Work<Chroot, Result>): Promise<Result> {
  const hosts = server.hosts + (await createChroot(server.hosts));
  const zk = connect(hosts);
  return work({ hosts, zk }).finally(() => zk.close());
}

export async function withDashboard<Result>(hosts: string, work: Work<TestDashboard, Result>): Promise<Result> {
  const dashboard = await TestDashboard.start(['serve', '--zk', hosts]);
  return work(dashboard).finally(() => dashboard.dispose());
}

/** `work` is given the origin of a bare server. The default one broadcasts the node at `path`. */
export async function withBareServer<Result>(
  hosts: string,
  path: string,
  work: Work<string, Result>,
  script = new URL('bare-server.ts', import.meta.url),
): Promise<Result> {
  const bare = new TestProcess(process.execPath, ['--import', 'tsx', fileURLToPath(script), hosts, path]);
  return bare
    .waitForOutput(/^http:\S+(?=\n)/m)
    .then(work)
    .finally(() => bare.stop());
}

export async function withBrowser<Result>(work: Work<Browser, Result>): Promise<Result> {
  const executablePath = findChromium();
  const browser = await chromium.launch(executablePath ? { executablePath } : {});
  return work(browser).finally(() => browser.close());
}

/** Opens a page in a window of its own, so that it is in the foreground. It is signed in, and has loaded nothing yet. */
export async function newPage(browser: Browser, dashboard?: TestDashboard): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: 'en' });
  if (dashboard) await page.request.get(dashboard.printedUrl, { maxRedirects: 0 });
  return page;
}

/** Returns the znode of the file's first key, whose value is `initial`. */
export async function createConfigFile(zk: Connection, name = FILE_NAME, keyCount = 50): Promise<string> {
  const file = `${CONFIG_ROOT}/${name}`;
  const keys = Array.from({ length: keyCount - 1 }, (_, index) => `${file}/setting.${index}`);
  const first = `${file}/first`;
  await zk.create(first, Buffer.from('initial'), { parents: 'persistent' });
  await zk.multi(keys.map((path) => ({ type: 'create', path, data: Buffer.from(`The value at ${path}`) })));
  return first;
}

/** A screen, and the texts that it shows once it has its data. */
export interface Screen {
  url: string;
  texts: (string | RegExp)[];
}

/** Opens a screen in a new window, and measures what that takes. */
export async function open(
  browser: Browser,
  dashboard: TestDashboard,
  { url, texts }: Screen,
  origin = dashboard.origin,
) {
  const page = await newPage(browser, dashboard);
  let bytes = 0;
  page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => (bytes += Buffer.byteLength(payload))));
  const ms = await millisecondsOf(async () => {
    await page.goto(origin + url, { waitUntil: 'commit' });
    for (const text of texts) await untilShown(page, text);
  });
  return { page, ms, kilobytes: bytes / 1000 };
}

export function untilShown(page: Page, text: string | RegExp): Promise<void> {
  return page.getByRole('main').getByText(text).first().waitFor({ timeout: 60_000 });
}
