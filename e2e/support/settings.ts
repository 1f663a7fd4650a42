/** A dashboard that runs from a settings file, and its users. */
import { randomUUID } from 'node:crypto';
import { mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BrowserContext } from '@playwright/test';
import { stringify } from 'yaml';
import { hashPassword } from '@/server/http/sign-in/password-hash';
import { zoodeck } from './command';
import { TestDashboard } from './dashboard';

/** The password of every user who is given no `passwordHash`. */
export const PASSWORD = 'correct horse battery';

type Settings = Record<string, unknown> & { users?: (Record<string, unknown> & { name: string })[] };

const secrets: Record<string, string> = {};
let passwordHash: Promise<string> | undefined;

/** Puts `value` in the dashboard's environment, and returns the `{ env: NAME }` that the settings need. */
export function secret(value: string): { env: string } {
  const env = `SECRET_${randomUUID().replaceAll('-', '')}`;
  secrets[env] = value;
  return { env };
}

/** The Cookie header that a browser would send after `response`. */
export function cookiesOf(response: Response): string {
  return response.headers
    .getSetCookie()
    .map((cookie) => cookie.split(';')[0])
    .join('; ');
}

/** Runs `zoodeck serve --config`. `settings` need no `version`. */
export async function startWithSettings(settings: Settings, args: readonly string[] = []) {
  const folder = await mkdtemp(join(tmpdir(), 'zoodeck-settings-'));
  const file = join(folder, 'zoodeck.yaml');

  async function write({ users = [], ...rest }: Settings) {
    passwordHash ??= hashPassword(PASSWORD);
    const defaults = { passwordHash: await passwordHash };
    const content = stringify({ version: 1, ...rest, users: users.map((user) => ({ ...defaults, ...user })) });
    // A running dashboard must never find it half written.
    await writeFile(`${file}.new`, content);
    await rename(`${file}.new`, file);
  }

  await write(settings);
  const run = (all: readonly string[]) => zoodeck(all, { env: { ...process.env, ...secrets } });
  const dashboard = await TestDashboard.start(['serve', '--config', file, ...args], run);
  const dispose = dashboard.dispose.bind(dashboard);
  const formUrl = () =>
    `${dashboard.origin}${new URL(dashboard.printedUrl).pathname.replace(/\/$/, '')}/sign-in/password`;

  /** Sends the sign-in form, and does not follow the redirect. */
  const submit = (form: Record<string, string>, headers: Record<string, string> = {}) =>
    fetch(formUrl(), { method: 'POST', body: new URLSearchParams(form), headers, redirect: 'manual' });

  return Object.assign(dashboard, {
    file,
    /** What the settings' secrets need. */
    env: secrets,
    /** Writes other settings to the file, and does not wait for them to be read. */
    write,
    submit,
    /** A Cookie header for a local user. */
    async cookieOf(name: string, password = PASSWORD): Promise<string> {
      const response = await submit({ name, password });
      if (!cookiesOf(response)) throw new Error(`${name} was not let in: ${response.headers.get('location')}`);
      return cookiesOf(response);
    },
    /** Signs every page of a Playwright context in. */
    async signInAs(context: BrowserContext, name: string): Promise<void> {
      await context.request.post(formUrl(), { form: { name, password: PASSWORD }, maxRedirects: 0 });
    },
    /** Restarts it with other settings, and the same port and data folder. */
    async restartWith(changed: Settings): Promise<void> {
      await dashboard.stop();
      await write(changed);
      await dashboard.start();
    },
    async dispose(): Promise<void> {
      await dispose();
      await rm(folder, { recursive: true, force: true });
    },
  });
}
