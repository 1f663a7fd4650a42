/** Schemathesis, which tests the API against its OpenAPI document. It comes from PyPI, into the checkout's `.cache`. */
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const FOLDER = fileURLToPath(new URL('../../.cache/schemathesis', import.meta.url));
/** Every version is fixed, so that the same seed gives the same requests. */
const REQUIREMENTS = fileURLToPath(new URL('../../e2e/interop/schemathesis-requirements.txt', import.meta.url));
const INSTALLED = join(FOLDER, 'requirements.txt');

export function findSchemathesis(): string {
  if (!readFileSync(INSTALLED).equals(readFileSync(REQUIREMENTS))) throw new Error('Schemathesis is out of date');
  return join(FOLDER, 'bin/schemathesis');
}

export function installSchemathesis(): void {
  console.error('Installing Schemathesis into the checkout’s .cache folder');
  const run = (command: string, ...args: string[]) => execFileSync(command, args, { stdio: ['ignore', 2, 2] });
  run('python3', '-m', 'venv', '--clear', FOLDER);
  run(join(FOLDER, 'bin/pip'), 'install', '--quiet', '--disable-pip-version-check', '--requirement', REQUIREMENTS);
  copyFileSync(REQUIREMENTS, INSTALLED);
}
