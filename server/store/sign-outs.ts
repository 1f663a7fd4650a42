import type { Database } from './database';
import { WriteBehindQueue } from './write-behind-queue';

/** A sign-out is kept this long after its cookie expires, since a clock that is set back would make it valid again. */
const EXTRA_DAYS = 7;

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

  constructor(private readonly database: Database) {}

  async has(session: string): Promise<boolean> {
    if (this.#unstored.has(session)) return true;
    const rows = await this.database.read
      .selectFrom('sign_outs')
      .select('session')
      .where('session', '=', session)
      .execute();
    return rows.length > 0;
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
        () => false,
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
  }
}
