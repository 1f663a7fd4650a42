import { Lock, Plus, Timer } from 'lucide-react';
import { memo } from 'react';
import { useTranslations } from 'use-intl';
import { PinButton } from '@/components/activity/pin-button';
import { RestoreButton } from '@/components/history/restore/restore-button';
import { useCluster, useDeniedReason, useInstant } from '@/components/live';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Copyable } from '@/components/ui/copyable';
import { nameOf } from '@/lib/model/paths';
import { displayName } from '@/lib/model/tree/display-names';
import type { NodeView } from '@/lib/model/tree/types';
import type { Stat } from '@/lib/model/znode';
import { BulkActionButtons } from '../bulk/action-buttons';
import { useIsProtected } from '../use-is-protected';
import { RelatedScreenLink } from './related-screen-link';

interface NodeHeaderProps {
  path: string;
  state: NodeView['state'];
  hasStat: boolean;
  hasChildren: boolean;
  ephemeralOwner: Stat['ephemeralOwner'];
  /** Why the node's ACL allows no new child. */
  aclDeniedReason: string | undefined;
  onCreate: () => void;
  /** For a node that no undo could bring back, which a bulk delete leaves alone. */
  onDelete: () => void;
}

/** It takes no part of the node that a write changes, so that a write does not render its buttons. */
export const NodeHeader = memo(function NodeHeader({
  path,
  state,
  hasStat,
  hasChildren,
  ephemeralOwner,
  aclDeniedReason,
  onCreate,
  onDelete,
}: NodeHeaderProps) {
  const t = useTranslations('tree');
  const tCreate = useTranslations('treeCreate');
  const name = nameOf(path) || '/';
  const shownName = displayName(name);
  const noChild = whyNoChild(useIsProtected()(path), ephemeralOwner !== null);
  const deniedReason = useDeniedReason()([path]);
  const at = useInstant();
  const { hasServers } = useCluster();
  // Where its stat is withheld, the server refuses the delete if it does have children.
  const isUnreadableLeaf = state === 'denied' && !hasChildren;

  return (
    <div className="shrink-0 px-4">
      <div className="flex min-h-11 flex-wrap items-center gap-x-2 gap-y-1.5 py-2.5">
        <h2 title={shownName} className="wrap-anywhere line-clamp-3 whitespace-pre-wrap font-mono font-semibold">
          {shownName}
        </h2>
        {ephemeralOwner && (
          <Badge icon={Timer} title={t('marks.heldBy', { session: ephemeralOwner })}>
            {t('marks.ephemeral')}
          </Badge>
        )}
        {state === 'denied' && <Badge icon={Lock}>{t('marks.denied')}</Badge>}
        {state !== 'missing' && (
          <div className="ml-auto flex shrink-0 items-center gap-1.5">
            {hasStat && <RelatedScreenLink path={path} />}
            {at ? (
              hasServers &&
              state === 'found' &&
              !ephemeralOwner && <RestoreButton size="sm" path={path} at={{ zxid: at }} />
            ) : (
              <>
                <Button
                  size="sm"
                  icon={Plus}
                  disabledReason={deniedReason ?? (noChild ? t(`disabledReason.${noChild}`) : aclDeniedReason)}
                  onClick={onCreate}
                >
                  {tCreate('open')}
                </Button>
                <PinButton path={path} />
              </>
            )}
            <BulkActionButtons
              subject="node"
              paths={[path]}
              onDelete={ephemeralOwner || isUnreadableLeaf ? onDelete : undefined}
            />
          </div>
        )}
      </div>
      {shownName !== name && (
        <p className="flex items-center gap-2 pb-1 text-muted text-xs">
          <span className="shrink-0">{t('node.storedAs')}</span>
          <Copyable text={name} />
        </p>
      )}
    </div>
  );
});

function whyNoChild(isProtected: boolean, isEphemeral: boolean) {
  if (isProtected) return 'protected';
  return isEphemeral ? 'ephemeral' : undefined;
}
