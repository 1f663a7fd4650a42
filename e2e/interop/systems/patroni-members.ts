/** Real Patroni members, each with its PostgreSQL. Neither will run as root. */
import { execFile } from 'node:child_process';
import { chmod, chown, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from '@/server/sandbox/zookeeper/ports';
import { DEBIAN_PYTHON } from '../../../scripts/system-packages/java-and-python';
import { findPatroni, PATRONI_DIR } from '../../../scripts/system-packages/unpacked-servers';
import { TestProcess } from '../../support/command';
import { copyForUnprivileged } from '../../support/postgres';
import { UNPRIVILEGED } from '../../support/processes';
import { test as base } from './fixture';

interface PatroniMember {
  name: string;
  patroni: TestProcess;
  /** Calls Patroni's REST API. */
  api(path: string, init?: RequestInit): ReturnType<Response['json']>;
  sql(statement: string): Promise<string>;
  stopPostgres(mode: 'fast' | 'immediate'): Promise<unknown>;
}

export const test = base.extend<{ startMember(name: string): Promise<PatroniMember> }>({
  startMember: async ({ folder, hosts, killAtEnd }, use) => {
    // The other user may be unable to reach the checkout.
    const programs = join(folder, 'programs');
    await copyForUnprivileged(PATRONI_DIR, programs);
    if (UNPRIVILEGED.uid) await chown(folder, UNPRIVILEGED.uid, UNPRIVILEGED.gid);
    const { command, binDir, env } = findPatroni(programs);
    const { LD_LIBRARY_PATH, PYTHONPATH } = env;
    const options = {
      ...UNPRIVILEGED,
      cwd: folder,
      env: { LD_LIBRARY_PATH, PYTHONPATH, PATH: '/usr/bin:/bin', HOME: folder },
    };
    const run = async (program: string, ...args: string[]) =>
      (await promisify(execFile)(join(binDir, program), args, options)).stdout.trim();

    const members: PatroniMember[] = [];
    await use(async (name) => {
      const [api, port] = [`127.0.0.1:${await freePort()}`, await freePort()];
      const file = join(folder, `${name}.yml`);
      await writeFile(file, JSON.stringify(settingsOf({ name, hosts, api, port, folder, binDir })));
      await chmod(file, 0o644);
      const member: PatroniMember = {
        name,
        patroni: killAtEnd(new TestProcess(DEBIAN_PYTHON, [command, file], options)),
        api: async (path, init) => (await fetch(`http://${api}${path}`, init)).json(),
        sql: (statement) => run('psql', '-XAtc', statement, `postgres://postgres@127.0.0.1:${port}`),
        stopPostgres: (mode) => run('pg_ctl', 'stop', '--timeout=180', `--mode=${mode}`, '-D', join(folder, name)),
      };
      members.push(member);
      return member;
    });

    // PostgreSQL outlives its Patroni, and keeps its output open.
    for (const { patroni, stopPostgres } of members) {
      patroni.child.kill('SIGKILL');
      await stopPostgres('immediate').catch(() => 'It was not running');
      patroni.child.stdout.destroy();
      patroni.child.stderr.destroy();
    }
  },
});

function settingsOf({ name, hosts, api, port, folder, binDir }) {
  const user = (username: string) => ({ username, password: `password-of-${username}` });
  return {
    scope: 'orders',
    name,
    zookeeper: { hosts: [hosts] },
    restapi: { listen: api, connect_address: api },
    watchdog: { mode: 'off' },
    bootstrap: {
      dcs: { ttl: 600, loop_wait: 1, retry_timeout: 120 },
      initdb: ['no-sync', { auth: 'trust' }],
    },
    postgresql: {
      listen: `127.0.0.1:${port}`,
      connect_address: `127.0.0.1:${port}`,
      data_dir: join(folder, name),
      bin_dir: binDir,
      pgpass: join(folder, `${name}.pgpass`),
      authentication: { superuser: user('postgres'), replication: user('replicator') },
      basebackup: [{ checkpoint: 'fast' }, 'no-sync'],
      parameters: { unix_socket_directories: '', shared_buffers: '16MB', fsync: 'off', jit: 'off' },
    },
  };
}
