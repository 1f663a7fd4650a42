import { basename, isAbsolute } from 'node:path';
import { hasRole, type UserRights } from '@/lib/model/access';
import type { ErrorInfo } from '@/lib/model/errors';

/** Only an admin of the whole tree learns where the server keeps its files. Others get each file's name. */
export function notesFor(rights: UserRights, notes: readonly ErrorInfo[]): ErrorInfo[] {
  return hasRole(rights, 'admin', '/') ? [...notes] : notes.map(withoutFolders);
}

export function withoutFolders({ code, details }: ErrorInfo): ErrorInfo {
  if (!code.startsWith('HISTORY_')) return { code, details };
  const shorten = (value: string | number) =>
    typeof value === 'string' && isAbsolute(value) ? `…/${basename(value)}` : value;
  return { code, details: Object.fromEntries(Object.entries(details).map(([name, value]) => [name, shorten(value)])) };
}
