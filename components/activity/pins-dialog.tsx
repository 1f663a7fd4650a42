import { Pin as PinIcon, PinOff } from 'lucide-react';
import { type FormEvent, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useDescribeError } from '@/components/i18n/use-describe-error';
import { useCluster, useCommand, useDeniedReason, useLive } from '@/components/live';
import { Badge } from '@/components/ui/badge';
import { Button, IconButton } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Checkbox, Field, Input } from '@/components/ui/field';
import { TextLink } from '@/components/ui/link';
import { ErrorNotice } from '@/components/ui/notice';
import { normalizeTypedPath } from '@/components/ui/path-input';
import { RelativeTime } from '@/components/ui/time';
import { urls } from '@/components/ui/urls';
import { PIN_LIMITS, type PinnedSubtree } from '@/lib/model/activity/entry';
import { PIN_HISTORY_LIMITS } from '@/lib/model/activity/pin-history';
import { KeepValuesButton } from './pin-button';
import { UnrestorableNotice } from './unrestorable-notice';
import { useUnpin } from './use-unpin';

export function PinsDialog() {
  const t = useTranslations('activity.pins');
  const [open, setOpen] = useState(false);
  const { data: pins, error } = useLive('activity.pins', {});
  return (
    <>
      <Button icon={PinIcon} onClick={() => setOpen(true)}>
        {t('open')}
        {pins && pins.length > 0 && <Badge>{pins.length}</Badge>}
      </Button>
      <Dialog open={open} onOpenChange={setOpen} title={t('open')} description={t('description', PIN_LIMITS)}>
        <PinForm />
        {error && <ErrorNotice error={error} />}
        {pins?.length === 0 && <p className="text-muted">{t('none')}</p>}
        <ul className="divide-y rounded-md border empty:hidden">
          {pins?.map((pin) => (
            <PinRow key={pin.id} pin={pin} />
          ))}
        </ul>
      </Dialog>
    </>
  );
}

function PinForm() {
  const t = useTranslations('activity.pins');
  const describe = useDescribeError();
  const [path, setPath] = useState('');
  const { hasFiles } = useCluster();
  const [wantsValues, setWantsValues] = useState(true);
  const pin = useCommand('activity.pin');
  const deniedReason = useDeniedReason()([], { writes: false });

  async function submit(event: FormEvent) {
    event.preventDefault();
    const outcome = await pin.mutateAsync({
      path: normalizeTypedPath(path.trim()),
      keepValues: wantsValues && !hasFiles,
    });
    if (outcome.status === 'ok') setPath('');
  }

  return (
    <form className="flex flex-col gap-2" onSubmit={submit}>
      <Field label={t('path')} error={pin.data && pin.data.status !== 'ok' && describe(pin.data.error)}>
        <div className="flex gap-2">
          <Input className="flex-1 font-mono" value={path} onChange={({ target }) => setPath(target.value)} />
          <Button
            type="submit"
            variant="primary"
            pending={pin.isPending}
            disabled={!path.trim()}
            disabledReason={deniedReason}
          >
            {t('add')}
          </Button>
        </div>
      </Field>
      {!hasFiles && (
        <>
          <Checkbox
            label={t('keepValues')}
            checked={wantsValues}
            onChange={({ target }) => setWantsValues(target.checked)}
          />
          <p className="text-muted text-xs">{t('keepValuesHint', { days: PIN_HISTORY_LIMITS.days })}</p>
        </>
      )}
    </form>
  );
}

function PinRow({ pin }: { pin: PinnedSubtree }) {
  const t = useTranslations('activity.pins');
  const { path, user, at, history } = pin;
  const { hasFiles } = useCluster();
  const unpin = useUnpin(pin);
  const deniedReason = useDeniedReason()([path], { writes: false });
  return (
    <li className="flex flex-wrap items-center gap-x-2 gap-y-1 py-1 pr-1 pl-3">
      <div className="mr-auto flex min-w-0 flex-1 basis-40 flex-col items-start">
        <TextLink href={urls.tree(path)} className="wrap-anywhere font-mono text-xs">
          {path}
        </TextLink>
        <span className="text-muted text-xs">
          {t('by', { user })} · <RelativeTime time={at} />
        </span>
      </div>
      {history && (
        <Badge tone={history.isStopped ? 'warn' : 'neutral'}>{t(history.isStopped ? 'stopped' : 'keeping')}</Badge>
      )}
      {(history ? history.isStopped : !hasFiles) && (
        <KeepValuesButton size="sm" path={path}>
          {t(history ? 'resume' : 'startKeeping')}
        </KeepValuesButton>
      )}
      <IconButton
        size="sm"
        icon={PinOff}
        label={t('remove', { path })}
        pending={unpin.isPending}
        disabledReason={deniedReason}
        onClick={unpin.ask}
      />
      {history && <UnrestorableNotice path={path} history={history.id} className="mr-2 mb-2 basis-full" />}
      {unpin.dialog}
    </li>
  );
}
