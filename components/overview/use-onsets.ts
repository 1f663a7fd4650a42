import { useLive } from '@/components/live';
import type { ActivityEntry, ActivityKind } from '@/lib/model/activity/entry';
import { lastLossOf, noticedAt, vacancyOf } from '@/lib/model/activity/onset';
import type { Finding } from '@/lib/model/findings';

const ENTRIES_READ = 200;

const isVacancy = ({ kind }: Finding) => kind === 'vacant';
const isUnserved = ({ kind }: Finding) => kind === 'noProvider' || kind === 'noInstance' || kind === 'noneUp';

/** ZooKeeper keeps no trace of what has gone, so these findings are dated from the activity log. */
export function useOnsets(findings: Finding[]): Finding[] {
  const ofSlots = useEntries('slot', findings.some(isVacancy));
  const ofServices = useEntries('service', findings.some(isUnserved));
  return findings.map((finding) => {
    const onset =
      (isVacancy(finding) && vacancyOf(finding.subject, ofSlots)) ||
      (isUnserved(finding) && lastLossOf(finding.subject, ofServices));
    return onset ? { ...finding, since: noticedAt(onset) } : finding;
  });
}

function useEntries(kind: ActivityKind, isNeeded: boolean): ActivityEntry[] {
  const { data, isCatchingUp } = useLive('activity.latest', isNeeded ? { kind, limit: ENTRIES_READ } : undefined);
  return data && !isCatchingUp ? data.entries : [];
}
