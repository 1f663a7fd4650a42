/** The tests that talk to a server, for ZooKeeper 3.4 and 3.5. */
import { defineConfig } from 'vitest/config';
import interop from './vitest.config.ts';

const FILES = [
  '{lib/zk,lib/sdk,lib/admin,server/console,e2e/commands,e2e/faults,e2e/history}/**/*.test.ts',
  // The others there are about sign-in and hosting.
  'e2e/dashboard/{downloads-and-uploads,large-cluster,locks,roles-use-cases}.test.ts',
];
/** Curator 5 cannot use a 3.4 server, and all the secured servers have a TLS port. */
const FROM_3_5 = ['e2e/peers/*.test.ts', 'e2e/secure/secure.test.ts'];

export default defineConfig({
  ...interop,
  test: {
    ...interop.test,
    include: process.env.ZOODECK_TEST_VERSION === '3.4' ? FILES : [...FILES, ...FROM_3_5],
    exclude: [...(interop.test?.exclude ?? []), 'server/console/secrets/**'],
  },
});
