import { FileClock, Pin } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { KeepValuesButton } from '@/components/activity/pin-button';
import { UnrestorableNotice } from '@/components/activity/unrestorable-notice';
import { useLive } from '@/components/live';
import { EmptyState } from '@/components/ui/empty-state';
import { LiveView } from '@/components/ui/live-view';
import { Notice } from '@/components/ui/notice';
import { useUrlState } from '@/components/ui/use-url-state';
import { PIN_LIMITS, type PinHistory } from '@/lib/model/activity/entry';
import { findPinnedChange, type PinnedChange } from '@/lib/model/activity/pin-history';
import { inlineCode, NoFiles } from '../files/no-files';
import { PathInText } from '../versions/details-frame';
import { ListAndDetails } from '../versions/version-list';
import { PinnedChangeDetails } from './pinned-change-details';
import { PinnedChangeList } from './pinned-change-list';

const rootName = (root: string) => () => <PathInText path={root} />;

/** The History tab of a cluster without files. */
export function PinnedHistory({ path }: { path: string }) {
  const t = useTranslations('pinned');
  return (
    <LiveView live={useLive('pinHistory.node', { path })}>
      {({ pin, changes }) => {
        if (pin?.history)
          return <KeptVersions key={pin.history.id} {...{ path, changes }} root={pin.path} history={pin.history} />;
        return (
          <NoFiles
            pinHint={
              <>
                {pin ? t.rich('withoutValues', { root: rootName(pin.path) }) : t('offer')} {t('stored')}
              </>
            }
            action={
              <KeepValuesButton variant="primary" icon={Pin} path={pin?.path ?? path}>
                {t(pin ? 'keepValues' : 'pin')}
              </KeepValuesButton>
            }
          />
        );
      }}
    </LiveView>
  );
}

interface KeptVersionsProps {
  path: string;
  root: string;
  history: PinHistory;
  changes: PinnedChange[];
}

function KeptVersions({ path, root, history, changes }: KeptVersionsProps) {
  const t = useTranslations('pinned');
  const format = useFormatter();
  const time = (at: number) => (): ReactNode => format.dateTime(at, { dateStyle: 'medium', timeStyle: 'short' });
  const [inUrl, setInUrl] = useUrlState('change');
  const onOpen = useCallback((id: string) => setInUrl(id, { replace: true }), [setInUrl]);
  // Set once, so that a later write does not replace the diff that is being read.
  const [newestAtOpening, setNewestAtOpening] = useState<number>();
  if (newestAtOpening === undefined && changes[0]) setNewestAtOpening(changes[0].id);
  const open = findPinnedChange(changes, inUrl ?? `${newestAtOpening}`);
  return (
    <>
      {history.isStopped && (
        <Notice
          flush
          tone="warn"
          action={
            <KeepValuesButton size="sm" path={root}>
              {t('resume')}
            </KeepValuesButton>
          }
        >
          {t.rich('stopped', { root: rootName(root), limit: PIN_LIMITS.nodes, time: time(history.stoppedAt ?? 0) })}
        </Notice>
      )}
      <UnrestorableNotice flush path={path} history={history.id} />
      {inUrl !== undefined && !open && <Notice flush>{t('notKept')}</Notice>}
      {changes.length === 0 ? (
        <EmptyState icon={FileClock} title={t('none')} description={t('noneHint')} />
      ) : (
        <ListAndDetails
          list={<PinnedChangeList {...{ changes, onOpen }} openId={open?.id} isHeld={inUrl !== undefined} />}
        >
          {open && <PinnedChangeDetails key={open.id} path={path} history={history.id} change={open} />}
        </ListAndDetails>
      )}
      <p className="wrap-anywhere shrink-0 border-t px-4 py-1.5 text-muted text-xs">
        {t.rich('source', { root: rootName(root), time: time(history.since) })} {t.rich('more', { code: inlineCode })}
      </p>
    </>
  );
}
