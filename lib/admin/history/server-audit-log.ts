/** Reads the `zookeeper_audit.log` of ZooKeeper 3.6 and later, which gives the user and the address of each writer. */
import { open, readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { lru } from 'tiny-lru';
import { MIB } from '../../model/bulk/limits';
import type { ErrorInfo } from '../../model/errors';
import type { HexId } from '../../model/znode';

/** `bytes` is how much of one log, with its rotated files, is read at a time. The older part is left out. */
export const SERVER_AUDIT_LIMITS = { sessions: 100_000, bytes: 1024 * MIB, lineBytes: MIB, users: 8, userLength: 300 };

/** Any layout may precede the message. What the server does for an ended session has no `ip`, and the server's own user. */
const ENTRY = /\bsession=(0x[\da-f]{1,16})\tuser=([^\t\n]*)\tip=([^\t\n]{1,64})\toperation=[^\n]*/g;
const NEWLINE = 0x0a;
const HEAD_BYTES = 256;

export interface AuditedSession {
  address: string;
  users: string[];
}

interface LogFile {
  path: string;
  /** Its device and inode, which a rename keeps. */
  key: string;
  size: number;
  modifiedAt: number;
}

interface ReadState extends Pick<LogFile, 'size' | 'modifiedAt'> {
  offset: number;
  /** Its first bytes. They differ if the file was emptied, or if a new one has got its inode. */
  head: Buffer;
}

export class ServerAuditLog {
  /** One for each log that could not be read at the last attempt. */
  failures: ErrorInfo[] = [];
  readonly #sessions;
  readonly #closing = new AbortController();
  #states = new Map<string, ReadState>();
  #reading = Promise.resolve();
  #next: Promise<void> | undefined;

  constructor(
    private readonly paths: readonly string[],
    private readonly limits = SERVER_AUDIT_LIMITS,
  ) {
    this.#sessions = lru<AuditedSession>(limits.sessions);
  }

  get isEmpty(): boolean {
    return this.#sessions.size === 0;
  }

  find(id: HexId): AuditedSession | undefined {
    return this.#sessions.get(id);
  }

  /** Reads what has been logged up to now, in small steps. It never fails. */
  refresh(): Promise<void> {
    this.#next ??= this.#reading.then(() => {
      this.#next = undefined;
      this.#reading = this.#readAll();
      return this.#reading;
    });
    return this.#next;
  }

  close(): void {
    this.#closing.abort();
  }

  async #readAll(): Promise<void> {
    const [states, failures] = [new Map<string, ReadState>(), [] as ErrorInfo[]];
    for (const path of this.paths) {
      const fail = (file: string) => (error: NodeJS.ErrnoException) => {
        // A rotated file can be renamed or deleted at any moment, and the next pass finds it.
        const isExpected = this.#closing.signal.aborted || (error.code === 'ENOENT' && file !== path);
        const details = { path: file, reason: error.code ?? error.message };
        if (!isExpected) failures.push({ code: 'HISTORY_AUDIT_LOG_UNREADABLE', details });
      };
      const files = (await listRotations(path).catch(fail(path))) ?? [];
      let unread = files.reduce((sum, file) => sum + this.#unreadBytes(file), 0);
      for (const file of files) {
        const skipped = Math.max(unread - this.limits.bytes, 0);
        unread -= this.#unreadBytes(file);
        const state = await this.#read(file, skipped).catch(fail(file.path));
        if (state) states.set(file.key, state);
      }
    }
    this.#states = states;
    this.failures = failures;
  }

  #unreadBytes({ key, size }: LogFile): number {
    const offset = this.#states.get(key)?.offset ?? 0;
    return size < offset ? size : size - offset;
  }

  /** Leaves out the first `skipped` of the bytes that are new. */
  async #read({ path, key, size, modifiedAt }: LogFile, skipped: number): Promise<ReadState> {
    const last = this.#states.get(key);
    if (last?.size === size && last.modifiedAt === modifiedAt) return last;
    const file = await open(path);
    try {
      const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES), 0, HEAD_BYTES, 0);
      const head = buffer.subarray(0, bytesRead);
      const isGzip = path.endsWith('.gz');
      const isSame = !isGzip && last && last.offset <= size && head.subarray(0, last.head.length).equals(last.head);
      const start = (isSame ? last.offset : 0) + skipped;
      if (start >= size || (isGzip && skipped > 0)) return { size, modifiedAt, head, offset: size };
      const bytes = file.createReadStream({ start, end: size - 1, autoClose: false });
      const [take, options] = [this.#takeLines.bind(this), { signal: this.#closing.signal }];
      const unfinished = await (isGzip
        ? pipeline(bytes, createGunzip(), take, options)
        : pipeline(bytes, take, options));
      return { size, modifiedAt, head, offset: isGzip ? size : size - unfinished };
    } finally {
      await file.close();
    }
  }

  /** Returns the length of the last line, if it is not finished. */
  async #takeLines(chunks: AsyncIterable<Buffer>): Promise<number> {
    let rest: Buffer = Buffer.alloc(0);
    for await (const chunk of chunks) {
      const bytes = Buffer.concat([rest, chunk]);
      const end = bytes.lastIndexOf(NEWLINE) + 1;
      for (const [, id = '', users = '', address = ''] of bytes.toString('utf8', 0, end).matchAll(ENTRY))
        this.#add(id, users, address);
      rest = bytes.subarray(bytes.length - end > this.limits.lineBytes ? bytes.length : end);
    }
    return rest.length;
  }

  /** The server lists the client's address among its users. */
  #add(id: HexId, listed: string, address: string): void {
    const names = splitUsers(listed)
      .filter((name) => name !== '' && name !== address)
      .map((name) => name.slice(0, this.limits.userLength));
    const known = this.#sessions.get(id);
    const users = [...new Set([...(known?.users ?? []), ...names])].slice(0, this.limits.users);
    if (known?.address === address && known.users.length === users.length) return;
    // A part of a string keeps all of it in memory, unless it is copied.
    this.#sessions.set(structuredClone(id), structuredClone({ address, users }));
  }
}

/** A certificate's name has commas of its own: between its attributes, as in `CN=app,O=Shop`, and escaped within one. */
function splitUsers(listed: string): string[] {
  const names: string[][] = [];
  for (const part of listed.split(/(?<!\\),/)) {
    const last = names.at(-1);
    if (part.includes('=') && last?.at(-1)?.includes('=')) last.push(part);
    else names.push([part]);
  }
  return names.map((parts) => parts.join(','));
}

/** The log and the files whose names begin with its name, oldest first. */
async function listRotations(path: string): Promise<LogFile[]> {
  const names = (await readdir(dirname(path))).filter((name) => name.startsWith(basename(path)));
  const paths = names.length > 0 ? names.map((name) => join(dirname(path), name)) : [path];
  const files = await Promise.all(
    paths.map(async (one) => {
      const found = await stat(one).catch((error) => (one === path ? Promise.reject(error) : undefined));
      if (one === path && found?.isDirectory()) throw Object.assign(new Error(), { code: 'EISDIR' });
      if (!found?.isFile()) return [];
      return { path: one, key: `${found.dev} ${found.ino}`, size: found.size, modifiedAt: found.mtimeMs };
    }),
  );
  return files.flat().sort((a, b) => a.modifiedAt - b.modifiedAt);
}
