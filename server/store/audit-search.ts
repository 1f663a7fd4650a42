/** The conditions that select entries of the audit log by their paths and by words. */
import { type Expression, type SqlBool, sql } from 'kysely';
import {
  type DescribeAuditAction,
  type DescribedAuditFields,
  describeAuditReason,
} from '@/lib/model/audit/descriptions';
import type { AuditFilter } from '@/lib/model/audit/entry';
import * as en from '@/lib/model/audit/wording.en';
import * as zh from '@/lib/model/audit/wording.zh';
import type { Language } from '@/lib/model/language';
import { splitSearchWords } from '@/lib/model/search-snippet';
import type { Database } from './database';
import { type IdRange, isInRange } from './log-queries';
import { allOf, anyOf, type Condition, startsWith } from './sql-fragments';

/** With `describeAction`, a search also matches the sentence that describes an entry's action. */
export type AuditSearch = AuditFilter & { describeAction?: DescribeAuditAction };

/** The fields that decide an entry's wording, as one text. */
const WORDING = sql<string>`(coalesce(action, '') || ' ' || coalesce(variant, '') || ' ' || outcome || ' ' ||
  coalesce(problem, '') || CASE WHEN "user" IS NULL THEN ' anonymous' ELSE '' END)`;

/** A path outside `scopes` matches no filter, or a user could guess it letter by letter. */
export class AuditConditions {
  constructor(
    private readonly database: Database,
    private readonly scopes: readonly string[],
  ) {}

  /** Whether one of an entry's paths or config files begins with `prefix`. */
  isAtPath(prefix: string): Condition {
    const matches = (path: Expression<string>) => startsWith(path, prefix);
    return anyOf([this.#hasPath(matches), this.#hasFile(matches)]);
  }

  /** Whether an entry holds every word. Sentences are not stored, so those that hold a word are found by their fields. */
  hasWords({ q, path, describeAction }: AuditSearch): ((step: IdRange) => Promise<Condition>) | undefined {
    const words = splitSearchWords(q);
    if (words.length === 0) return undefined;
    const fragments = this.database.sql;
    return async (step) => {
      const wordings = await this.#wordingsIn(step, describeAction);
      const conditions = words.map((word) => {
        const matches = (text: Expression<unknown>) => fragments.contains(text, word);
        const hasKey = sql<SqlBool>`EXISTS (SELECT 1 FROM ${fragments.nestedJsonElements('file.value')} AS named_key
                                            WHERE ${matches(sql`named_key.value`)})`;
        return anyOf([
          matches(sql.ref('user')),
          matches(sql.ref('subject')),
          fragments.isIn(
            WORDING,
            wordings.flatMap(({ id, text }) => (text.includes(word) ? id : [])),
          ),
          this.#hasPath(matches),
          this.#hasFile((file) => anyOf([matches(file), hasKey])),
          // Whoever looks for a key of one file must also see the changes whose keys were not all recorded.
          !!path && sql<SqlBool>`more_keys IS NULL OR more_keys != 0`,
        ]);
      });
      return allOf(conditions);
    };
  }

  #hasPath(matches: (path: Expression<string>) => Condition): Condition {
    return this.#hasInScope(sql`${this.database.sql.jsonElements('paths')} AS named`, sql`named.value`, matches);
  }

  #hasFile(matches: (file: Expression<string>) => Condition): Condition {
    return this.#hasInScope(sql`${this.database.sql.jsonFields('keys')} AS file`, sql`file.key`, matches);
  }

  #hasInScope(table: Expression<unknown>, path: Expression<string>, matches: (path: Expression<string>) => Condition) {
    const isInScope = this.database.sql.isWithinAny(path, this.scopes);
    return sql<SqlBool>`EXISTS (SELECT 1 FROM ${table} WHERE ${matches(path)} AND ${isInScope})`;
  }

  async #wordingsIn(step: IdRange, describeAction: DescribeAuditAction | undefined) {
    const rows = await this.database.read
      .selectFrom('audit_entries')
      .distinct()
      .select(['action', 'variant', 'outcome', 'problem'])
      .select([WORDING.as('wording'), sql<number>`"user" IS NULL`.as('anonymous')])
      .where(isInRange(step))
      .execute();
    return rows.map(({ wording, anonymous, ...fields }) => ({
      id: wording,
      text: auditSearchText(fields, Boolean(anonymous), describeAction?.(fields)),
    }));
  }
}

/** All that a row of the Audit screen says of these fields in either language, and their codes. */
function auditSearchText(
  fields: DescribedAuditFields,
  isAnonymous: boolean,
  action?: Record<Language, string>,
): string {
  const wordsIn = (language: Language) => {
    const wording = { en, zh }[language].auditWording;
    const user = isAnonymous ? wording.anonymousUser : '';
    return [action?.[language], wording.outcomes[fields.outcome], describeAuditReason(fields, wording), user];
  };
  return [...wordsIn('en'), ...wordsIn('zh'), fields.action, fields.problem].join(' ').toLowerCase();
}
