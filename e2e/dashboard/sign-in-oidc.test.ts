import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { freePort } from '@/server/sandbox/zookeeper';
import { readTopicOnce, sendCommand } from '../support/dashboard-client';
import { oidcSettings, startProvider } from '../support/oidc-provider';
import { cookiesOf, startWithSettings } from '../support/settings';
import { createChroot } from '../support/zookeeper';

/** `port` is where the provider will listen. It need not be running yet. */
async function startDashboard(port) {
  const server = `127.0.0.1:${inject('zookeeperPort')}`;
  return startWithSettings({
    clusters: [{ name: 'test', hosts: server + (await createChroot(server)) }],
    users: [{ name: 'admin' }],
    oidc: oidcSettings(port),
    roles: [
      { role: 'admin', users: ['admin'] },
      { role: 'editor', groups: ['shop'], path: '/shop' },
    ],
  });
}

const get = (url, cookie = '') => fetch(url, { headers: { cookie }, redirect: 'manual' });
const locationOf = (response) => new URL(response.headers.get('location'), response.url);
const signInErrorOf = (response) => locationOf(response).searchParams.get('problem');

/** Signs in at the provider as a browser would, but does not follow the redirect back to the dashboard. */
async function authorize(dashboard, account) {
  const begun = await get(`${dashboard.origin}/sign-in/oidc?next=/locks`);
  const asked = await get(locationOf(begun));
  const answered = await fetch(locationOf(asked), {
    method: 'POST',
    body: new URLSearchParams({ account }),
    headers: { cookie: cookiesOf(asked) },
    redirect: 'manual',
  });
  const callback = locationOf(await get(locationOf(answered), cookiesOf(asked)));
  return { request: locationOf(begun), callback, cookie: cookiesOf(begun) };
}

test('an outage of the provider stops neither start-up nor a local user, and is not reported as a refusal', async () => {
  const port = await freePort();
  const dashboard = await startDashboard(port);
  onTestFinished(() => dashboard.dispose());
  const beginSignIn = async () => signInErrorOf(await get(`${dashboard.origin}/sign-in/oidc`));
  expect(await beginSignIn()).toBe('PROVIDER_UNREACHABLE');
  expect(await dashboard.cookieOf('admin')).toContain('zoodeck-session');

  const stopProvider = await startProvider(port, dashboard.origin, { admin: ['shop'] });
  onTestFinished(stopProvider);
  // A failed discovery is remembered for some seconds.
  await expect.poll(beginSignIn, { interval: 200 }).toBeNull();
  const { callback, cookie } = await authorize(dashboard, 'admin');

  stopProvider();
  expect(signInErrorOf(await get(callback, cookie))).toBe('PROVIDER_UNREACHABLE');
});

describe('while the provider is up', () => {
  let dashboard;
  let stopProvider;
  const moverGroups = ['shop'];

  beforeAll(async () => {
    const port = await freePort();
    const many = Array.from({ length: 500 }, (_, index) => `department-${index}`);
    dashboard = await startDashboard(port);
    stopProvider = await startProvider(port, dashboard.origin, {
      admin: ['shop'],
      busy: [...many, 'shop'],
      guest: [],
      mover: moverGroups,
    });
  });
  afterAll(() => Promise.all([dashboard.dispose(), stopProvider()]));

  async function signIn(account) {
    const { callback, cookie } = await authorize(dashboard, account);
    return get(callback, cookie);
  }

  test.each(['admin', 'busy'])('%s gets the roles of their groups, and none of a local user', async (account) => {
    const response = await signIn(account);
    expect(response.headers.get('location')).toBe('/locks');
    const cookie = cookiesOf(response);
    expect(cookie.length).toBeLessThan(4000);
    expect((await readTopicOnce(dashboard.origin, { cookie }, 'cluster.status', {})).value.rights.grants).toEqual([
      { role: 'editor', path: '/shop' },
    ]);
    expect(await (await get(`${dashboard.origin}/tree`, cookie)).text()).toContain(`>oidc:${account}<`);
  });

  test.each([
    ['guest', 'NO_ROLE'],
    ['one who declines', 'PROVIDER_REFUSED'],
  ])('%s gets no session', async (account, error) => {
    const response = await signIn(account);
    expect(signInErrorOf(response)).toBe(error);
    expect(cookiesOf(response)).not.toContain('zoodeck-session');
  });

  test('a user’s token stops when a later sign-in shows that they have left their group', async () => {
    const cookie = cookiesOf(await signIn('mover'));
    const wanted = { name: 'ci', role: 'editor', path: '/shop' };
    const { body } = await sendCommand(dashboard.origin, { cookie }, 'tokens.create', wanted);
    const headers = { authorization: `Bearer ${/zdk_\w+/.exec(body)[0]}` };
    const statusOfCall = async () => (await fetch(`${dashboard.origin}/api/v1/clusters`, { headers })).status;
    expect(await statusOfCall()).toBe(200);

    moverGroups.pop();
    expect(signInErrorOf(await signIn('mover'))).toBe('NO_ROLE');
    await expect.poll(statusOfCall, { timeout: 30_000 }).toBe(401);
  });

  test('an answer is good once, and only in the browser that asked', async () => {
    const [{ request, callback, cookie }, other] = [
      await authorize(dashboard, 'admin'),
      await authorize(dashboard, 'busy'),
    ];
    expect([...request.searchParams.keys()]).toEqual(expect.arrayContaining(['state', 'nonce', 'code_challenge']));
    expect(signInErrorOf(await get(callback))).toBe('PROVIDER_REFUSED');
    expect(signInErrorOf(await get(callback, other.cookie))).toBe('PROVIDER_REFUSED');
    expect(signInErrorOf(await get(callback, cookie))).toBeNull();
    expect(signInErrorOf(await get(callback, cookie))).toBe('PROVIDER_REFUSED');
    expect(dashboard.process.stderr).not.toContain(callback.searchParams.get('code'));
  });
});
