import { FileClock } from 'lucide-react';
import { useDeferredValue, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useInstant, useLive } from '@/components/live';
import { EmptyState } from '@/components/ui/empty-state';
import { TextLink } from '@/components/ui/link';
import { LiveView } from '@/components/ui/live-view';
import { urls } from '@/components/ui/urls';
import { formatChangeId } from '@/lib/model/history-views';
import { compareHexIds } from '@/lib/model/znode';
import { ChangeDetails } from '../changes/change-details';
import { ChangeList } from '../changes/change-list';
import { useOpenChange } from '../changes/use-open-change';
import { CoverageSummary } from '../files/coverage-summary';
import { WithFiles } from '../files/with-files';
import { PinnedHistory } from '../pinned/pinned-history';
import { ListAndDetails } from '../versions/version-list';

/** Every version of the node at `path`, whether or not it exists now. */
export function HistoryTab({ path }: { path: string }) {
  const t = useTranslations('changes');
  return (
    <WithFiles without={<PinnedHistory path={path} />}>
      <NodeVersions path={path} />
      <div className="flex shrink-0 flex-wrap items-center justify-between gap-x-4 border-t py-1 pr-2 pl-4 text-xs">
        <TextLink href={urls.history({ path })}>{t('subtree')}</TextLink>
        <CoverageSummary />
      </div>
    </WithFiles>
  );
}

function NodeVersions({ path }: { path: string }) {
  const t = useTranslations('changes');
  const filter = { path, recursive: false };
  const live = useDeferredValue(useLive('history.changes', filter));
  const { openId: chosenId, open } = useOpenChange();
  // Set once, from the first up-to-date list, so that a later write does not replace the diff that is being read.
  const [newestAtOpening, setNewestAtOpening] = useState<string>();
  const at = useInstant();
  const entries = live.data?.entries ?? [];
  const newest = entries.find(({ zxid }) => !at || compareHexIds(zxid, at) <= 0) ?? entries[0];
  if (newestAtOpening === undefined && newest && !live.isCatchingUp) setNewestAtOpening(formatChangeId(newest));
  const openId = chosenId ?? newestAtOpening;
  return (
    <LiveView
      live={live}
      isEmpty={({ entries }) => entries.length === 0}
      empty={<EmptyState icon={FileClock} title={t('none')} description={t('noneHint')} />}
    >
      {(latest) => (
        <ListAndDetails
          list={<ChangeList {...{ latest, filter, openId }} isHeld={chosenId !== undefined} onOpen={open} />}
        >
          {openId && <ChangeDetails key={openId} id={openId} listedPath={path} />}
        </ListAndDetails>
      )}
    </LiveView>
  );
}
