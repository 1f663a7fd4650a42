import { Pin, PinOff } from 'lucide-react';
import type { ComponentProps } from 'react';
import { useTranslations } from 'use-intl';
import { useCluster, useCommand, useDeniedReason, useLive } from '@/components/live';
import { Button, IconButton } from '@/components/ui/button';
import { useToast } from '@/components/ui/toast';
import { useUnpin } from './use-unpin';

/** Pins or unpins the subtree at `path`. A cluster's files have its values already, so then the pin keeps none. */
export function PinButton({ path }: { path: string }) {
  const t = useTranslations('activity.pins');
  const keepValues = !useCluster().hasFiles;
  const pinned = useLive('activity.pins', {}).data?.find((pin) => pin.path === path);
  const pin = usePin(path, keepValues);
  const unpin = useUnpin(pinned ?? { path });
  return (
    <>
      <IconButton
        size="sm"
        variant={pinned ? 'secondary' : 'ghost'}
        icon={pinned ? PinOff : Pin}
        label={t(pinned ? 'unpinNode' : keepValues ? 'pinNodeWithValues' : 'pinNode')}
        disabledReason={pin.disabledReason}
        pending={pin.pending || unpin.isPending}
        onClick={pinned ? unpin.ask : pin.onClick}
      />
      {unpin.dialog}
    </>
  );
}

type KeepValuesButtonProps = { path: string } & Pick<
  ComponentProps<typeof Button>,
  'size' | 'variant' | 'icon' | 'children'
>;

/** Pins the subtree at `path` with its values, whether or not it is pinned already. */
export function KeepValuesButton({ path, ...button }: KeepValuesButtonProps) {
  return <Button {...button} {...usePin(path, true)} />;
}

function usePin(path: string, keepValues: boolean) {
  const t = useTranslations('activity.pins');
  const toast = useToast();
  const command = useCommand('activity.pin');
  return {
    disabledReason: useDeniedReason()([path], { writes: false }),
    pending: command.isPending,
    async onClick() {
      const outcome = await command.mutateAsync({ path, keepValues });
      if (outcome.status !== 'ok') toast.error(outcome.error);
      else toast.success(t(keepValues ? 'pinnedWithValues' : 'pinned', { path }));
    },
  };
}
