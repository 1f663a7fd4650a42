import type { IncomingHttpHeaders } from 'node:http';
import { hasCode, ZoodeckError } from '@/lib/model/errors';
import { OUTDATED_CODES } from './errors';

const ENTITY_TAG = /^(W\/)?"([^"]*)"$/;
const MAX_ATTEMPTS = 5;

type Tags = '*' | string[];

/** The headers `If-Match` and `If-None-Match` of a request. */
export class Preconditions {
  readonly #match: Tags | undefined;
  readonly #noneMatch: Tags | undefined;

  constructor(headers: IncomingHttpHeaders) {
    this.#match = parseTags('If-Match', headers['if-match']);
    this.#noneMatch = parseTags('If-None-Match', headers['if-none-match']);
  }

  /** `current` is undefined for what does not exist. `partOf` picks what counts in a tag. */
  allowWrite(current: string | undefined, partOf = (tag: string) => tag): boolean {
    const isAmong = (tags: Tags) =>
      current !== undefined && (tags === '*' || tags.some((tag) => partOf(tag) === partOf(current)));
    return (!this.#match || isAmong(this.#match)) && !(this.#noneMatch && isAmong(this.#noneMatch));
  }

  isUnmodified(current: string): boolean {
    return this.#noneMatch === '*' || (this.#noneMatch?.includes(current) ?? false);
  }

  get wantsAbsence(): boolean {
    return this.#noneMatch === '*';
  }

  /** Every write names the state that it replaces. A caller who gave no condition does not mind which, so a lost race is run again. */
  async retrying<Result>(readAndWrite: () => Promise<Result>): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await readAndWrite();
      } catch (error) {
        if (this.#match || this.#noneMatch || attempt === MAX_ATTEMPTS || !hasCode(error, ...OUTDATED_CODES))
          throw error;
      }
    }
  }
}

/** A weak tag counts as its strong one: a proxy that compresses an answer weakens the tag, which still names the revision. */
function parseTags(name: string, header: string | undefined): Tags | undefined {
  if (header === undefined || header === '*') return header;
  return header.split(',').map((text) => {
    const tag = ENTITY_TAG.exec(text.trim())?.[2];
    if (tag === undefined)
      throw new ZoodeckError('BAD_INPUT', { reason: `${name} takes * or an ETag with its quotes` });
    return tag;
  });
}
