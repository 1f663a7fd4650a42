/** Keeps a past context for as long as a topic or a download uses it. */
import type { Source, Stop } from '@/lib/live';
import type { StreamedFile } from '../define-use-case';
import type { Lease } from '../past/past-contexts';

/** The lease is taken by the first read, so one that fails is tried again like any read. It may be watched only once. */
export function leasedSource<Context, State>(
  takeLease: () => Promise<Lease<Context>>,
  sourceIn: (context: Context) => Source<State>,
): Source<State> {
  let source: Source<State> | undefined;
  let invalidate: (() => void) | undefined;
  const stops: Stop[] = [];

  function stop(): void {
    for (const stopOne of stops.splice(0).reverse()) stopOne();
  }

  async function open(): Promise<Source<State>> {
    const { context, release } = await takeLease();
    stops.push(release);
    try {
      const opened = sourceIn(context);
      await new Promise<void>((onReadable) => {
        stops.push(opened.watch(() => (source ? invalidate?.() : onReadable())));
        // Its last viewer has left meanwhile.
        if (!invalidate) stop();
      });
      return opened;
    } catch (error) {
      stop();
      throw error;
    }
  }

  return {
    watch(listener) {
      invalidate = listener;
      listener();
      return () => {
        invalidate = undefined;
        stop();
      };
    },
    async read() {
      source ??= await open();
      return source.read();
    },
  };
}

/** The lease ends with the bytes, provided that they are begun. */
export function leasedFile<Context>(
  { context, release }: Lease<Context>,
  fileIn: (context: Context) => StreamedFile,
): StreamedFile {
  async function* thenRelease(bytes: StreamedFile['bytes']) {
    try {
      yield* bytes;
    } finally {
      release();
    }
  }
  try {
    const file = fileIn(context);
    return { ...file, bytes: thenRelease(file.bytes) };
  } catch (error) {
    release();
    throw error;
  }
}
