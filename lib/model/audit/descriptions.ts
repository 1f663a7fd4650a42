/** An audit entry in words. The screen shows them, and the store searches them. */

import type { ErrorCode } from '../errors';
import type { Language } from '../language';
import type { AuditEntry, NOT_ENDED } from './entry';
import type { auditWording } from './wording.en';

/** The caller brings the wording, so that a page loads only its own language. */
export type AuditWording = typeof auditWording;

type CodeWithReason = keyof AuditWording['reasons'] & (ErrorCode | typeof NOT_ENDED);

/** Errors that are described by the reason of another. */
const SAME_REASON_AS: Record<string, CodeWithReason> = {
  SECRET_NEEDS_EDITOR: 'NOT_AN_EDITOR',
  PROVIDER_UNREACHABLE: 'PROVIDER_REFUSED',
  DIRECTORY_UNAVAILABLE: 'PROVIDER_REFUSED',
  CLIENT_REFUSED: 'PROVIDER_REFUSED',
  BULK_DENIED: 'NO_AUTH',
  RESTORE_NOT_THERE: 'NO_NODE',
  DELETE_NEEDS_ADMIN: 'NO_AUTH',
  FIRST_SAVE_NEEDS_ADMIN: 'NO_AUTH',
  NEW_KEY_NEEDS_ADMIN: 'NO_AUTH',
  ACL_MAY_LOCK_OUT: 'ACL_LOCKS_OUT',
  FILE_CHANGED: 'BAD_VERSION',
  ACL_CHANGED: 'BAD_VERSION',
  NODE_REPLACED: 'BAD_VERSION',
  BULK_STALE: 'BAD_VERSION',
  COMPARE_STALE: 'BAD_VERSION',
  FILE_EXISTS: 'NODE_EXISTS',
  NO_FILE: 'NO_NODE',
  NO_RELEASE: 'NO_NODE',
  NO_PARENT: 'NO_NODE',
  FILE_TOO_LARGE: 'TOO_LARGE',
  BULK_TOO_LARGE: 'TOO_LARGE',
  BULK_TOO_MANY: 'TOO_LARGE',
  BULK_NODE_TOO_LARGE: 'TOO_LARGE',
  COMPARE_TOO_LARGE: 'TOO_LARGE',
  ALREADY_UNDONE: 'NO_UNDO',
  JOURNAL_NOT_SAVED: 'UNDO_NOT_SAVED',
  SESSION_EXPIRED: 'CONNECTION_LOSS',
  SAVE_UNKNOWN: 'CONNECTION_LOSS',
} satisfies Partial<Record<ErrorCode, CodeWithReason>>;

export type DescribedAuditFields = Pick<AuditEntry, 'action' | 'variant' | 'outcome' | 'problem'>;

/** Says in each language what an entry's user did, or asked to do. Only the console knows the actions. */
export type DescribeAuditAction = (fields: DescribedAuditFields) => Record<Language, string>;

export interface DescribedAuditEntry extends AuditEntry {
  description: ReturnType<DescribeAuditAction>;
}

export function describeAuditReason(
  { outcome, problem }: DescribedAuditFields,
  wording: AuditWording,
): string | undefined {
  if (problem === null) return undefined;
  const reasons: Record<string, string> = wording.reasons;
  const generalReasons: Record<string, string> = wording.generalReasons;
  return reasons[SAME_REASON_AS[problem] ?? problem] ?? generalReasons[outcome];
}
