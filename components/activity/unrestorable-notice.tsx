import { useTranslations } from 'use-intl';
import { useLive } from '@/components/live';
import { Notice } from '@/components/ui/notice';
import { PIN_HISTORY_LIMITS } from '@/lib/model/activity/pin-history';
import { MIB } from '@/lib/model/bulk/limits';

const LIMITS = { valueLimit: PIN_HISTORY_LIMITS.valueBytes / MIB, subtreeLimit: PIN_HISTORY_LIMITS.subtreeBytes / MIB };

interface UnrestorableNoticeProps {
  path: string;
  history: number;
  flush?: boolean;
  className?: string;
}

/** Says which nodes at and below `path` a pin could not bring back, while there is still time to mend that. */
export function UnrestorableNotice({ path, history, ...notice }: UnrestorableNoticeProps) {
  const t = useTranslations('activity.pins.unrestorable');
  const { data: reasons = [] } = useLive('pinHistory.unrestorable', { path, history });
  if (reasons.length === 0) return null;
  return (
    <Notice tone="warn" {...notice}>
      {reasons.map(({ reason, count }) => (
        <p key={reason}>{t(reason, { count, ...LIMITS })}</p>
      ))}
    </Notice>
  );
}
