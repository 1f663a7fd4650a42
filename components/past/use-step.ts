import { useMutation } from '@tanstack/react-query';
import { usePathname, useSearchParams } from 'next/navigation';
import { useRunQuery } from '@/components/live';
import { normalizeTypedPath } from '@/components/ui/path-input';
import { pastScreenAt } from '@/components/ui/urls';
import type { PastScreen } from '@/lib/model/history';

/** The parameter that names what a screen has selected, where that is not `path`. */
const SELECTION_PARAMS: Partial<Record<PastScreen, string>> = { config: 'file', services: 'service' };

/** Finds the instant before the last change, or after the next one, of what this screen shows. */
export function useStep() {
  const runQuery = useRunQuery();
  const screen = pastScreenAt(usePathname()) ?? 'tree';
  const inUrl = useSearchParams().get(SELECTION_PARAMS[screen] ?? 'path') || undefined;
  const selected = inUrl && screen === 'tree' ? normalizeTypedPath(inUrl) : inUrl;
  return useMutation({
    mutationFn: (direction: 'previous' | 'next') => runQuery('past.step', { screen, selected, direction }),
  });
}
