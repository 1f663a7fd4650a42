import { useState } from 'react';
import { useTranslations } from 'use-intl';
import { useCommand } from '@/components/live';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { useToast } from '@/components/ui/toast';
import type { PinnedSubtree } from '@/lib/model/activity/entry';
import { displayPath } from '@/lib/model/tree/display-names';

/** `ask` unpins at once, unless that would delete kept values. Then `dialog` asks first. */
export function useUnpin({ path, history }: Pick<PinnedSubtree, 'path' | 'history'>) {
  const t = useTranslations('activity.pins');
  const toast = useToast();
  const command = useCommand('activity.unpin');
  const [isAsking, setIsAsking] = useState(false);

  async function unpin() {
    const outcome = await command.mutateAsync({ path });
    setIsAsking(false);
    if (outcome.status !== 'ok') toast.error(outcome.error);
  }

  return {
    ask: () => (history ? setIsAsking(true) : void unpin()),
    isPending: command.isPending,
    dialog: isAsking && (
      <ConfirmDialog
        open
        onOpenChange={setIsAsking}
        title={t('unpinTitle', { path: displayPath(path) })}
        description={t('unpinDeletes')}
        confirmLabel={t('unpin')}
        pending={command.isPending}
        onConfirm={unpin}
      />
    ),
  };
}
