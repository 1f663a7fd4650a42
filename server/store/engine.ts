/** What a database must provide to hold the store, and the query builder on top of that. */
import {
  type DatabaseConnection,
  DummyDriver,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from 'kysely';
import type { Stop } from '@/lib/live';
import type { StoreHealth } from './health';
import { fromStoredText, toStoredText } from './stored-text';
import type { Queries } from './tables';

export type Dialect = 'sqlite' | 'postgres';

export type RunStatement = (sql: string, parameters: unknown[]) => Promise<QueryResult<Record<string, unknown>>>;
export type Work<Result> = (run: RunStatement) => Promise<Result>;

/** `message` is undefined when some may have been missed, as after a lost connection. */
export type ChannelListener = (message: string | undefined) => void;

export interface Engine {
  readonly dialect: Dialect;
  readonly health: StoreHealth;
  read: RunStatement;
  snapshot<Result>(work: Work<Result>): Promise<Result>;
  /** One transaction, while no other process writes. The wait for that counts from `askedAt`. */
  write<Result>(work: Work<Result>, askedAt: number): Promise<Result>;
  notify(channel: string, message: string): void;
  listen(channel: string, listener: ChannelListener): Stop;
  close(): Promise<void>;
}

const DIALECTS = {
  sqlite: { Adapter: SqliteAdapter, Compiler: SqliteQueryCompiler, Introspector: SqliteIntrospector },
  postgres: { Adapter: PostgresAdapter, Compiler: PostgresQueryCompiler, Introspector: PostgresIntrospector },
};

export function queriesOn(dialect: Dialect, run: RunStatement): Queries {
  const { Adapter, Compiler, Introspector } = DIALECTS[dialect];
  return new Kysely({
    dialect: {
      createDriver: () => new StatementDriver(run),
      createAdapter: () => new Adapter(),
      createQueryCompiler: () => new Compiler(),
      createIntrospector: (queries) => new Introspector(queries),
    },
  });
}

/** The engine owns the connections and the transactions, so this only passes statements on. */
class StatementDriver extends DummyDriver {
  constructor(private readonly run: RunStatement) {
    super();
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    return {
      executeQuery: async <Row>({ sql, parameters }: { sql: string; parameters: readonly unknown[] }) => {
        const result = await this.run(sql, parameters.map(toParameter));
        for (const row of result.rows) {
          for (const [column, value] of Object.entries(row)) row[column] = fromColumn(value);
        }
        return result as QueryResult<Row>;
      },
      streamQuery() {
        throw new Error('The store does not stream rows. Read them in steps.');
      },
    };
  }

  override async beginTransaction(): Promise<void> {
    throw new Error('Use database.write or database.snapshot for a transaction.');
  }
}

function toParameter(value: unknown): unknown {
  if (typeof value === 'string') return toStoredText(value);
  return typeof value === 'boolean' ? Number(value) : value;
}

function fromColumn(value: unknown): unknown {
  if (typeof value === 'string') return fromStoredText(value);
  if (value instanceof ArrayBuffer) return Buffer.from(value);
  return typeof value === 'boolean' ? Number(value) : value;
}
