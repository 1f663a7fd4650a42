import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { Notice } from '@/components/ui/notice';
import type { RestoreRequest } from '@/lib/model/bulk/request';
import type { Change } from '@/lib/model/history';
import type { DeleteBurst } from '@/lib/model/history-views';
import type { VersionPair } from '@/lib/model/version-pair';
import { useTreesAround } from '../files/use-history-status';
import { RestoreButton } from '../restore/restore-button';
import { PathInText } from '../versions/details-frame';

type RestoreSource = RestoreRequest['at'] | undefined;

interface RestoreButtonsProps {
  path: string;
  versions: VersionPair;
  /** Where each version can be restored from. */
  instants: Partial<Record<keyof VersionPair, RestoreSource>>;
  isDelete: boolean;
  isPrimary: boolean;
}

/** Offers each side of a change on which the node existed. An ephemeral node belongs to its session, and cannot be put back. */
export function RestoreButtons({ path, versions, instants, isDelete, isPrimary }: RestoreButtonsProps) {
  const t = useTranslations('changes.restore');
  return (['before', 'after'] as const).map((side) => {
    const [version, at] = [versions[side], instants[side]];
    if (!at || version.state !== 'found' || version.ephemeralOwner) return null;
    return (
      <RestoreButton
        key={side}
        size="sm"
        variant={isDelete && isPrimary ? 'primary' : 'secondary'}
        path={path}
        at={at}
        onlyNode
      >
        {t(isDelete ? 'deleted' : side)}
      </RestoreButton>
    );
  });
}

/** The same for a change in the files. */
export function RestoreActions({
  change,
  ...props
}: Omit<RestoreButtonsProps, 'instants' | 'isDelete'> & { change: Change }) {
  const { before, after } = useTreesAround(change.zxid);
  return (
    <RestoreButtons
      {...props}
      instants={{ before: atZxid(before), after: atZxid(after) }}
      isDelete={change.type === 'delete'}
    />
  );
}

export function BurstNotice({ burst: { root, isRootDeleted, count, first } }: { burst: DeleteBurst }) {
  const t = useTranslations('changes.burst');
  const format = useFormatter();
  const { before } = useTreesAround(first.zxid);
  return (
    <SubtreeRestoreNotice root={root} at={atZxid(before)} isPrimary={isRootDeleted}>
      {t.rich(isRootDeleted ? 'subtree' : 'children', {
        count,
        time: format.dateTime(first.time, { timeStyle: 'medium', hourCycle: 'h23' }),
        root: () => <PathInText path={root} />,
      })}
    </SubtreeRestoreNotice>
  );
}

interface SubtreeRestoreNoticeProps {
  root: string;
  at: RestoreSource;
  isPrimary: boolean;
  children: ReactNode;
}

export function SubtreeRestoreNotice({ root, at, isPrimary, children }: SubtreeRestoreNoticeProps) {
  const t = useTranslations('changes.burst');
  return (
    <Notice tone="accent">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <p className="min-w-0 flex-1 basis-64">{children}</p>
        {at && (
          <RestoreButton size="sm" variant={isPrimary ? 'primary' : 'secondary'} path={root} at={at}>
            {t('restore')}
          </RestoreButton>
        )}
      </div>
    </Notice>
  );
}

function atZxid(zxid: string | undefined): RestoreSource {
  return zxid === undefined ? undefined : { zxid };
}
