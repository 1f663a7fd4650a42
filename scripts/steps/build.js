import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { recordBasePathPlaces } from './base-path.js';
import { forgetCheckoutPath } from './checkout-path.js';
import { importedPackages } from './imported-packages.js';
import { root, run } from './run.js';
import { whenStale } from './when-stale.js';

const sources = ['app', 'components', 'lib', 'server', 'public', 'scripts'];
const inputs = [...sources, 'next.config.js', 'package.json', 'package-lock.json', 'tsconfig.json'];

export function build({ force = false } = {}) {
  return whenStale(
    { inputs, outputs: ['.next/BUILD_ID', '.next/base-path-places.json'], stamp: 'dist/.built-from', force },
    async () => {
      console.error('Building Zoodeck…');
      buildPages();
      await buildCommand();
    },
  );
}

function buildPages() {
  // Next would keep a NODE_ENV that the user's shell has set.
  run('env', 'NODE_ENV=production', 'next', 'build');
  // Next links server packages into this folder, and `npm pack` drops links: it would work here and fail installed.
  if (existsSync(join(root, '.next/node_modules'))) {
    throw new Error('A page imports a server package. Reach it through server/actions instead.');
  }
  forgetCheckoutPath();
  recordBasePathPlaces();
}

export async function buildCommand() {
  const esbuild = await import('esbuild');
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  const { metafile } = await esbuild.build({
    absWorkingDir: root,
    entryPoints: { cli: 'server/cli/main.ts', guardian: 'server/cli/recipes/guard/guardian.ts' },
    outdir: 'dist',
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node20',
    metafile: true,
  });
  importedPackages(metafile);
}
