import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { describe, expect, test } from 'vitest';
import { SCREENS } from './all-screens';
import * as shellMessages from './messages.en';

/** The files of `components` that `entry` imports, directly or not. Descriptors and lazy dialogs load their own messages. */
function filesImportedBy(entry) {
  const files = new Set([entry]);
  for (const file of files) {
    if (/\/(descriptor\.ts|restore-button\.tsx|lazy-tokens-dialog\.tsx)$/.test(file)) continue;
    const imports = /(?:^(?:import|export) (?!type )[^;]*? from |\bimport\()'([^']+)'/gm;
    for (const [, specifier] of readFileSync(file, 'utf8').matchAll(imports)) {
      const path = specifier.startsWith('.') ? posix.join(file, '..', specifier) : specifier.replace(/^@\//, '');
      const found = [`${path}.ts`, `${path}.tsx`, `${path}/index.ts`].find(existsSync);
      if (found?.startsWith('components/')) files.add(found);
    }
  }
  return [...files];
}

const allMessages = await Promise.all(Object.values(SCREENS).map(({ messages }) => messages.en()));
const ALL_NAMESPACES = new Set(allMessages.flatMap(Object.keys));

/** Each as `namespace, in file`. */
function missingNamespaces(entry, messages) {
  return filesImportedBy(entry).flatMap((file) => {
    const source = readFileSync(file, 'utf8');
    const namesIn = (pattern) => [...source.matchAll(pattern)].map(([, name]) => name);
    const named = namesIn(/(?:useTranslations\(['`]|useMessages\(\)\.)(\w+)/g);
    // A translator without a namespace takes whole keys.
    const inKeys = source.includes('useTranslations()') ? namesIn(/['`](\w+)\./g) : [];
    return [...named, ...inKeys.filter((name) => ALL_NAMESPACES.has(name))]
      .filter((name) => !(name in messages || name in shellMessages))
      .map((name) => `${name}, in ${file}`);
  });
}

test.each(['app/layout.tsx', 'app/sign-in/page.tsx'])('%s uses only the messages of the shell', (entry) => {
  expect(missingNamespaces(entry, {})).toEqual([]);
});

describe.each(Object.entries(SCREENS))('the %s screen', (name, { path, messages }) => {
  const page = posix.join('app', path, 'page.tsx');

  test('has a page at its path', () => {
    expect(readFileSync(page, 'utf8')).toContain(`name="${name}"`);
  });

  test('exports from its messages every namespace that its components use', async () => {
    expect(missingNamespaces(page, await messages.en())).toEqual([]);
  });
});
