/**
 * A change by an anonymous client gives nodes a temporary ACL that admits only a random digest. If its process is
 * killed, only that digest can repair them, so the digest and the plan are on disk for as long as the change runs.
 */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { ZoodeckError } from '../../model/errors';
import { tryParseJson } from '../../model/text';
import { replaceFile } from '../../sdk/replace-file';
import { takeProcessLock } from '../process-lock';
import { type BulkPlan, nodeSteps } from './bulk-plan';
import { decodeJournal, encodeJournal, type JournalContents } from './journal-format';

const journalHeaderSchema = z.object({
  id: z.uuid(),
  hosts: z.string(),
  kind: z.enum(['delete', 'copy', 'move', 'import', 'promote', 'restore', 'undo']),
  user: z.string(),
  paths: z.array(z.string()),
  subject: z.string().optional(),
  at: z.number(),
  nodes: z.int(),
});

export type UnfinishedChange = z.output<typeof journalHeaderSchema>;

export interface OpenJournal extends JournalContents {
  close(options: { keep: boolean }): Promise<void>;
}

/** The journals in a data folder: for each change, a header in `ID.json` and the rest in `ID.plan`. */
export class RecoveryJournals {
  readonly #folder: string;

  constructor(dataDir: string) {
    this.#folder = join(dataDir, 'unfinished');
  }

  /** Newest first. Some may still be running. */
  list(): UnfinishedChange[] {
    const names = existsSync(this.#folder) ? readdirSync(this.#folder) : [];
    return names
      .filter((name) => name.endsWith('.json'))
      .flatMap((name) => readHeader(join(this.#folder, name)) ?? [])
      .sort((a, b) => b.at - a.at);
  }

  /** Returns the function that a run of `change` calls if it needs a journal. */
  writer(change: Omit<UnfinishedChange, 'nodes'>) {
    return (plan: BulkPlan, credentials: string) => this.#begin(change, plan, credentials);
  }

  async #begin(change: Omit<UnfinishedChange, 'nodes'>, plan: BulkPlan, credentials: string): Promise<OpenJournal> {
    const base = join(this.#folder, change.id);
    let close: OpenJournal['close'] | undefined;
    try {
      await mkdir(this.#folder, { recursive: true, mode: 0o700 });
      close = await lockJournal(base);
      await writeFile(`${base}.plan`, await encodeJournal({ plan, credentials }), { mode: 0o600, flush: true });
      // Last, so that a change is listed only once its journal is complete.
      await replaceFile(`${base}.json`, JSON.stringify({ ...change, nodes: nodeSteps(plan).length }));
      return { plan, credentials, close };
    } catch (cause) {
      await close?.({ keep: false });
      throw new ZoodeckError('JOURNAL_NOT_SAVED', { reason: (cause as Error).message }, { cause });
    }
  }

  /** Takes over the journal of a change whose process has died. */
  async open({ id }: UnfinishedChange): Promise<OpenJournal> {
    const base = join(this.#folder, id);
    const close = await lockJournal(base).catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'ELOCKED' ? new ZoodeckError('UNDO_BUSY', {}) : error;
    });
    const file = `${base}.plan`;
    const saved = await readFile(file)
      .then(decodeJournal)
      .catch(() => undefined);
    if (saved) return { ...saved, close };

    await close({ keep: true });
    if (!existsSync(`${base}.json`)) throw new ZoodeckError('NO_UNFINISHED_CHANGE', {});
    throw new ZoodeckError('JOURNAL_UNREADABLE', { file });
  }
}

/** Undefined if its change has just ended. */
function readHeader(file: string): UnfinishedChange | undefined {
  try {
    return journalHeaderSchema.safeParse(tryParseJson(readFileSync(file, 'utf8'))).data;
  } catch {
    return undefined;
  }
}

async function lockJournal(base: string): Promise<OpenJournal['close']> {
  const release = await takeProcessLock(`${base}.lock`);
  // A failure to remove the files must not be reported as a failure of the change, which has been made.
  return async ({ keep }) => {
    if (!keep) for (const file of [`${base}.json`, `${base}.plan`]) await rm(file).catch(() => {});
    await release().catch(() => {});
  };
}
