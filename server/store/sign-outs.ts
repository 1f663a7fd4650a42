import pLimit from 'p-limit';
import type { Database } from './database';
import { WriteBehindQueue } from './write-behind-queue';

/** A sign-out is kept this long after its cookie expires, since a clock that is set back would make it valid again. */
const EXTRA_DAYS = 7;
const CHANNEL = 'signOuts';

interface SignOut {
  session: string;
  until: number;
}

declare module './tables' {
  interface Tables {
    sign_outs: SignOut;
  }
}

/** Sessions that were ended early, each kept for as long as a copy of its cookie would still be good. */
export class SignOutStore {
  readonly #unstored = new WriteBehindQueue<SignOut>((signOuts) => this.#write(signOuts));

  /** With PostgreSQL, the list as it was last read, so that pages go on working while the database is down. */
  #copy: Set<string> | undefined;
  readonly #copyQueue = pLimit(1);

  private constructor(private readonly database: Database) {}

  static async open(database: Database): Promise<SignOutStore> {
    const store = new SignOutStore(database);
    database.listen(CHANNEL, () => void store.#refreshCopy());
    await store.#refreshCopy();
    return store;
  }

  async has(session: string): Promise<boolean> {
    if (this.#unstored.has(session)) return true;
    const query = this.database.read.selectFrom('sign_outs').select('session').where('session', '=', session);
    return query.execute().then(
      (rows) => rows.length > 0,
      (error: unknown) => {
        if (this.#copy) return this.#copy.has(session);
        throw error;
      },
    );
  }

  /** It takes effect in this process at once, even while the store accepts no writes. */
  async add(session: string, until: number): Promise<void> {
    this.#unstored.add(session, { session, until });
    await this.#unstored.flush();
  }

  /** Whether `has` can answer for every session. It reads the whole of the index that `has` looks in. */
  isReadable(): Promise<boolean> {
    return this.database.read
      .selectFrom('sign_outs')
      .select(({ fn }) => fn.count('session').as('count'))
      .where('session', '>=', '')
      .execute()
      .then(
        () => true,
        () => this.#copy !== undefined,
      );
  }

  close(): Promise<void> {
    return this.#unstored.close();
  }

  async #write(signOuts: SignOut[]): Promise<void> {
    await this.database.write(async (transaction) => {
      await transaction
        .deleteFrom('sign_outs')
        .where('until', '<', this.database.retention.cutoff(EXTRA_DAYS))
        .execute();
      for (const signOut of signOuts) {
        await transaction
          .insertInto('sign_outs')
          .values(signOut)
          .onConflict((conflict) => conflict.doNothing())
          .execute();
      }
    });
    this.database.notify(CHANNEL);
    await this.#copyQueue(() => {
      for (const { session } of signOuts) this.#copy?.add(session);
    });
  }

  /** After a failure the old copy stays. The listener is called again when the database is back. */
  async #refreshCopy(): Promise<void> {
    if (this.database.dialect === 'sqlite') return;
    await this.#copyQueue(async () => {
      const rows = await this.database.read.selectFrom('sign_outs').select('session').execute();
      this.#copy = new Set(rows.map(({ session }) => session));
    }).catch(() => {});
  }
}
