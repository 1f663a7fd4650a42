import { startTestServer } from '@/e2e/support/zookeeper';

export type BenchServer = Awaited<ReturnType<typeof startTestServer>>;

/** As in production, and unlike in the tests: it syncs its log to disk, and its JVM compiles fully. */
const PRODUCTION = { settings: { tickTime: 2000, forceSync: 'yes', preAllocSize: 65_536 }, jvmFlags: ['-Xmx4g'] };

export async function withServer<Result>(work: (server: BenchServer) => Promise<Result>): Promise<Result> {
  const server = await startTestServer(PRODUCTION);
  try {
    return await work(server);
  } finally {
    await server.dispose();
  }
}
