/** A real PostgreSQL server on loopback. It will not run as root. */
import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chmod, chown, cp, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { findPostgres, POSTGRES_DIR } from '../../scripts/system-packages/unpacked-servers';
import { freePort } from '../../server/sandbox/zookeeper/ports';
import { UNPRIVILEGED } from './processes';

const NOT_NEEDED = /\.deb$|llvm|libz3|bitcode|share\/(?:doc|man|locale|i18n)$/i;

/** Copies unpacked programs, since the other user may be unable to reach the checkout. */
export async function copyForUnprivileged(from: string, to: string): Promise<void> {
  const filter = (path: string) => !NOT_NEEDED.test(path.slice(from.length));
  await cp(from, to, { recursive: true, verbatimSymlinks: true, filter });
  await chmod(to, 0o755);
}

export async function runOnPostgres(url: string, statement: string): Promise<unknown[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

export async function startPostgres() {
  const folder = await mkdtemp(join(tmpdir(), 'zoodeck-postgres-'));
  const [programs, data, passwordFile] = ['programs', 'data', 'password'].map((name) => join(folder, name));
  if (findPostgres().isUnpacked) await copyForUnprivileged(POSTGRES_DIR, programs);
  if (UNPRIVILEGED.uid) await chown(folder, UNPRIVILEGED.uid, UNPRIVILEGED.gid);
  const { binDir, env } = findPostgres(programs);
  const options = { ...UNPRIVILEGED, cwd: folder, env: { LD_LIBRARY_PATH: env.LD_LIBRARY_PATH, LC_ALL: 'C' } };

  const password = randomUUID();
  await writeFile(passwordFile, password);
  await chmod(passwordFile, 0o644);
  const account = ['--username=zoodeck', `--pwfile=${passwordFile}`, '--auth=scram-sha-256'];
  // A locale that does not sort by bytes, as most real databases have.
  const locale = ['--encoding=UTF8', '--locale-provider=icu', '--icu-locale=en-US'];
  await promisify(execFile)(join(binDir, 'initdb'), ['--no-sync', ...account, ...locale, data], options);

  const port = await freePort();
  const settings = [
    'listen_addresses=127.0.0.1',
    'unix_socket_directories=',
    'fsync=off',
    'jit=off',
    'max_connections=200',
  ];
  const args = ['-D', data, '-p', String(port), ...settings.flatMap((setting) => ['-c', setting])];
  const server = spawn(join(binDir, 'postgres'), args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = new Promise((resolve) => server.once('close', resolve));
  await new Promise<void>((resolve, reject) => {
    let log = '';
    server.stderr.on('data', (chunk) => {
      log = (log + chunk).slice(-5000);
      if (log.includes('ready to accept connections')) resolve();
    });
    server.once('error', reject).once('close', () => reject(new Error(`PostgreSQL did not start:\n${log}`)));
  });

  const urlOf = (database: string) => `postgres://zoodeck:${password}@127.0.0.1:${port}/${database}`;
  let databases = 0;
  return {
    /** Returns the URL of an empty database. */
    async newDatabase(): Promise<string> {
      const name = `store_${++databases}`;
      await runOnPostgres(urlOf('postgres'), `CREATE DATABASE ${name} TEMPLATE template0`);
      return urlOf(name);
    },
    async dispose(): Promise<void> {
      // The immediate shutdown, which waits for no client.
      server.kill('SIGQUIT');
      await exited;
      await rm(folder, { recursive: true, force: true });
    },
  };
}
