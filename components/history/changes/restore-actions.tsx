import { useFormatter, useTranslations } from 'use-intl';
import { Notice } from '@/components/ui/notice';
import type { Change } from '@/lib/model/history';
import type { DeleteBurst } from '@/lib/model/history-views';
import { displayPath } from '@/lib/model/tree/display-names';
import type { VersionPair } from '@/lib/model/version-pair';
import { useTreesAround } from '../files/use-history-status';
import { RestoreButton } from '../restore/restore-button';

interface RestoreActionsProps {
  path: string;
  change: Change;
  versions: VersionPair;
  isPrimary: boolean;
}

/** Offers each side of a change on which the node existed. An ephemeral node belongs to its session, and cannot be put back. */
export function RestoreActions({ path, change, versions, isPrimary }: RestoreActionsProps) {
  const t = useTranslations('changes.restore');
  const trees = useTreesAround(change.zxid);
  const isDelete = change.type === 'delete';
  return (['before', 'after'] as const).map((side) => {
    const [version, zxid] = [versions[side], trees[side]];
    if (!zxid || version.state !== 'found' || version.ephemeralOwner) return null;
    return (
      <RestoreButton
        key={side}
        size="sm"
        variant={isDelete && isPrimary ? 'primary' : 'secondary'}
        path={path}
        at={{ zxid }}
        onlyNode
      >
        {t(isDelete ? 'deleted' : side)}
      </RestoreButton>
    );
  });
}

export function BurstNotice({ burst: { root, isRootDeleted, count, first } }: { burst: DeleteBurst }) {
  const t = useTranslations('changes.burst');
  const format = useFormatter();
  const { before } = useTreesAround(first.zxid);
  return (
    <Notice tone="accent">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <p className="min-w-0 flex-1 basis-64">
          {t.rich(isRootDeleted ? 'subtree' : 'children', {
            count,
            time: format.dateTime(first.time, { timeStyle: 'medium', hourCycle: 'h23' }),
            root: () => <span className="font-medium font-mono text-xs">{displayPath(root)}</span>,
          })}
        </p>
        {before && (
          <RestoreButton size="sm" variant={isRootDeleted ? 'primary' : 'secondary'} path={root} at={{ zxid: before }}>
            {t('restore')}
          </RestoreButton>
        )}
      </div>
    </Notice>
  );
}
