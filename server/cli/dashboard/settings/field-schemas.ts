/** The kinds of value in a settings file. No message repeats a value, which may be a secret in the wrong place. */
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { z } from 'zod';
import { assertPath } from '@/lib/model/paths';
import { DURATION_HINT, DURATION_PATTERN, parseDuration } from '../../options';

export const textField = z.string().min(1, 'It is empty.');

export const nodePathField = checkedTextField(assertPath, 'Write a path such as /apps/shop, with no final slash.');

export const integerField = (min: number, max = 2 ** 31 - 1) =>
  z.int(`Give a whole number from ${min} to ${max}.`).min(min).max(max);

/** In milliseconds. */
export const durationField = z.string(DURATION_HINT).regex(DURATION_PATTERN, DURATION_HINT).transform(parseDuration);

/** Text for which `check` does not throw. */
export function checkedTextField(check: (written: string) => unknown, hint: string) {
  return z.string(hint).refine((written) => {
    try {
      check(written);
      return true;
    } catch {
      return false;
    }
  }, hint);
}

/** Where a settings file's secrets are. */
export interface SecretSources {
  folder: string;
  env: NodeJS.ProcessEnv;
  /** Is told of each file before it is read. */
  onFile?: ((path: string) => void) | undefined;
}

/** No shell has read the file, so `~` is ours to expand. */
export function resolveLocalPath(path: string, folder: string): string {
  return resolve(folder, path.replace(/^~(?=\/|$)/, homedir));
}

export const localPathField = (folder: string) => textField.transform((path) => resolveLocalPath(path, folder));

/** One path, or a list of them. */
export const localPathsField = (folder: string) =>
  z.preprocess(
    (written) => (typeof written === 'string' ? [written] : written),
    z.array(localPathField(folder), 'Write a path, or a list of paths.').min(1, 'It is empty.'),
  );

const secretReferenceSchema = z.union([z.strictObject({ env: textField }), z.strictObject({ file: textField })]);

/** Text that is kept outside the file. */
export function secretField(sources: SecretSources) {
  return z.unknown().transform((written, context) => {
    const found = readSecretReference(written, sources);
    if (typeof found === 'string') return found;
    context.addIssue({ code: 'custom', message: found.issue });
    return z.NEVER;
  });
}

function readSecretReference(written: unknown, { folder, env, onFile }: SecretSources): string | { issue: string } {
  const { data } = secretReferenceSchema.safeParse(written);
  if (!data) return { issue: 'Write {env: NAME} or {file: PATH}, which keeps the value out of this file.' };
  if ('env' in data) {
    const value = Object.hasOwn(env, data.env) && env[data.env];
    return value || { issue: 'That environment variable is empty or not set.' };
  }
  const path = resolveLocalPath(data.file, folder);
  onFile?.(path);
  try {
    const content = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
    return content.replace(/\r?\n$/, '') || { issue: 'That file is empty.' };
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    return { issue: syscall ? `That file cannot be read (${code}).` : 'That file is not UTF-8 text.' };
  }
}
