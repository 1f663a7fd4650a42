import { useCallback } from 'react';
import { useUrlState } from '@/components/ui/use-url-state';
import { formatChangeId, parseChangeId } from '@/lib/model/history-views';

/** The open change is in the URL, so that a link shows it. Stepping through a list leaves no trail for Back to retrace. */
export function useOpenChange() {
  const [inUrl, setInUrl] = useUrlState('change');
  const parsed = parseChangeId(inUrl);
  const open = useCallback((id: string | undefined) => setInUrl(id, { replace: true }), [setInUrl]);
  return { openId: parsed && formatChangeId(parsed), open };
}
