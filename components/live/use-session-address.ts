import { endingOfSessionId } from '@/lib/model/sessions/session-id';
import type { HexId } from '@/lib/model/znode';
import { useInstant } from './instant';
import { useLive } from './use-live';

/** The address of a session's client, if a server reports it. No server reports on the past. */
export function useSessionAddress(id: HexId | undefined): string | undefined {
  const isPast = useInstant() !== undefined;
  const { data } = useLive(
    'sessions.places',
    id === undefined || isPast ? undefined : { ending: endingOfSessionId(id) },
  );
  return id && data?.addresses[id];
}
