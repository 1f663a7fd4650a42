import { mapSource, type Source } from '@/lib/live';
import type { UserRights } from '@/lib/model/access';
import type { TreeContext } from '../cluster-context';
import type { ReportedSystem } from '../dismissals/dismissed-problems';
import { visibleSystems } from '../monitor/filter-by-rights';

/** The systems that a user may see, with their dismissed problems set apart. */
export function reportedSystems(
  { monitor, dismissals }: TreeContext,
  rights: UserRights,
  lastKnown = false,
): Source<readonly ReportedSystem[]> {
  const systems = monitor.systems.alsoChangedBy(dismissals);
  return mapSource(lastKnown ? systems.lastKnown : systems, (all) =>
    visibleSystems(rights, all).map(dismissals.current.applyTo),
  );
}
