import { z } from 'zod';
import type { Grant } from './access';

export const TOKEN_LIMITS = {
  defaultDays: 30,
  maxDays: 365,
  /** How long the groups that a provider gave at a sign-in count for that user's tokens. */
  providerDays: 7,
  perMaker: 100,
};

/** Too short to be a token that was pasted into the wrong field. */
export const tokenNameSchema = z.string().regex(/^[A-Za-z0-9][\w.-]{0,39}$/);

/**
 * A token is `limited` if its maker now has only some of its rights, and `suspended` if they have none. It is
 * `unconfirmed` if its maker's provider has not told of their groups for too long.
 */
export const TOKEN_STATES = ['active', 'limited', 'suspended', 'unconfirmed', 'expired'] as const;
export type TokenState = (typeof TOKEN_STATES)[number];

/** All that is shown of a token after it has been made. */
export interface TokenSummary extends Grant {
  name: string;
  maker: string;
  createdAt: number;
  expiresAt: number;
  lastUsedAt: number | null;
  state: TokenState;
}
