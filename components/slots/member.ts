import { shortNameOf } from '@/lib/model/identity';
import type { SlotHolder } from '@/lib/model/slots';

type Member = Pick<SlotHolder, 'identity' | 'session'>;

/** What to call a holder or a standby: the best that it says of itself, or else its session id. */
export function nameOfMember({ identity, session }: Member): string {
  return shortNameOf(identity) || session;
}
