import { ZoodeckError } from '@/lib/model/errors';

/** An `@` after the host means that the password has a `/`, `?` or `#`, and that a part of it was taken for the host. */
export function isPostgresUrl(text: string): boolean {
  if (!/^postgres(ql)?:\/\//.test(text) || !URL.canParse(text)) return false;
  const { pathname, search, hash } = new URL(text);
  return !`${pathname}${search}`.includes('@') && hash === '';
}

/** The URL of a database, kept so that its password reaches no log and no error. */
export class PostgresUrl {
  /** Without the user, the password and the parameters. */
  readonly name: string;
  readonly #text: string;
  readonly #passwords: string[];

  constructor(text: string) {
    if (!isPostgresUrl(text)) throw new ZoodeckError('STORE_URL_INVALID', {});
    const { protocol, host, pathname, password, searchParams } = new URL(text);
    this.name = `${protocol}//${host}${pathname}`;
    this.#text = text;
    const decoded = new URLSearchParams(`password=${password.replace(/[+&]/g, encodeURIComponent)}`);
    this.#passwords = [password, ...decoded.values(), ...searchParams.getAll('password')].filter(Boolean);
  }

  reveal(): string {
    return this.#text;
  }

  reasonOf(error: unknown): string {
    // Node reports a host with several addresses as an AggregateError, which has no message.
    const first: unknown = error instanceof AggregateError ? error.errors[0] : error;
    const message = first instanceof Error ? first.message : String(first);
    return this.#passwords.reduce((text, password) => text.replaceAll(password, '***'), message);
  }
}
