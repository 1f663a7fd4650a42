import { useFormatter, useTranslations } from 'use-intl';
import { runQuery, useRead } from '@/components/live';
import { LiveView } from '@/components/ui/live-view';
import { Notice } from '@/components/ui/notice';
import { SessionLink } from '@/components/ui/session-link';
import { DetailField } from '@/components/ui/table';
import { type OpenedPinnedChange, PIN_HISTORY_LIMITS, type PinnedChange } from '@/lib/model/activity/pin-history';
import { MIB } from '@/lib/model/bulk/limits';
import { RestoreButtons, SubtreeRestoreNotice } from '../changes/restore-actions';
import { RestoreButton } from '../restore/restore-button';
import { ChangeFields, DetailsBody, PathInText, TimeField } from '../versions/details-frame';
import { VersionDiff } from '../versions/version-diff';

interface PinnedChangeDetailsProps {
  path: string;
  history: number;
  change: PinnedChange;
}

/** What one change did, what the pin could not see of it, and how to undo it. */
export function PinnedChangeDetails({ path, history, change }: PinnedChangeDetailsProps) {
  const t = useTranslations('pinned');
  const tChanges = useTranslations('changes');
  const id = { path, history, id: change.id };
  const isDelete = change.type === 'delete';
  return (
    <LiveView live={useRead('pinHistory.change', id)}>
      {({ versions, states, burst, pinBefore }) => (
        <DetailsBody label={tChanges('details')}>
          {burst && (
            <SubtreeRestoreNotice root={burst.root} at={burst.state} isPrimary={burst.isRootDeleted}>
              {t.rich(burst.isRootDeleted ? 'subtreeDeleted' : 'childrenDeleted', {
                count: burst.count,
                root: () => <PathInText path={burst.root} />,
              })}
            </SubtreeRestoreNotice>
          )}
          <Caveats change={change} states={states} />
          <Fields change={change} />
          <div className="flex shrink-0 flex-wrap items-center gap-2 empty:hidden">
            <RestoreButtons {...{ path, versions, isDelete }} instants={states} isPrimary={!burst?.isRootDeleted} />
            {pinBefore && !burst && (
              <RestoreButton size="sm" variant="ghost" path={pinBefore.root} at={pinBefore.state}>
                {t('restorePin')}
              </RestoreButton>
            )}
          </div>
          <VersionDiff path={path} versions={versions} onReveal={() => runQuery('pinHistory.reveal', id)} />
        </DetailsBody>
      )}
    </LiveView>
  );
}

function Caveats({ change, states }: { change: PinnedChange } & Pick<OpenedPinnedChange, 'states'>) {
  const t = useTranslations('pinned');
  const format = useFormatter();
  const { type, unseen, skipped, omitted } = change;
  const exact = (time: number) => format.dateTime(time, { dateStyle: 'medium', timeStyle: 'medium' });
  const { valueBytes, subtreeBytes } = PIN_HISTORY_LIMITS;
  const caveats = [
    unseen && t('unseen', { from: exact(unseen.from), to: exact(unseen.to) }),
    skipped > 0 && t(`skippedWrites.${type === 'delete' || type === 'create' ? type : 'other'}`, { count: skipped }),
    omitted && t(`omitted.${omitted}`, { valueLimit: valueBytes / MIB, subtreeLimit: subtreeBytes / MIB }),
    type === 'delete' && !states.before && t('cannotRestore'),
  ];
  return caveats.map(
    (text) =>
      text && (
        <Notice key={text} tone="warn">
          {text}
        </Notice>
      ),
  );
}

function Fields({ change: { type, time, user, skipped, stat } }: { change: PinnedChange }) {
  const t = useTranslations('pinned');
  const tChanges = useTranslations('changes');
  const isWrite = stat !== null && (type === 'create' || type === 'setData');
  // After skipped writes, the mzxid is no longer that of the create.
  const zxid = isWrite && (type === 'setData' || skipped === 0) ? stat.mzxid : undefined;
  return (
    <ChangeFields>
      <TimeField name={isWrite ? tChanges('when') : t('noticed')} time={time} zxid={zxid} />
      {type === 'found' && stat && <TimeField name={t('writtenAt')} time={stat.mtime} zxid={stat.mzxid} />}
      {type !== 'found' && (
        <DetailField name={tChanges('who')}>
          {user === null ? (
            <span className="text-muted">{t('unknownWriter')}</span>
          ) : (
            t.rich('byUser', { user: () => <span translate="no">{user}</span> })
          )}
        </DetailField>
      )}
      {stat?.ephemeralOwner && (
        <DetailField name={t('owner')}>
          <SessionLink id={stat.ephemeralOwner} />
        </DetailField>
      )}
    </ChangeFields>
  );
}
