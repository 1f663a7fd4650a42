import { type ReactNode, useState } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useCommand } from '@/components/live';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { FailureNotice } from '@/components/ui/notice';
import { RelativeTime } from '@/components/ui/time';
import { TOKEN_LIMITS, type TokenSummary } from '@/lib/model/api-tokens';
import { withMasksAsDots } from '@/lib/model/secrets/mask-marker';

export function TokenRow({ token, onRevoked }: { token: TokenSummary; onRevoked(): void }) {
  const t = useTranslations('tokens');
  const format = useFormatter();
  const { name, role, cluster, path, maker, expiresAt, lastUsedAt, state } = token;
  return (
    <li className="flex items-start gap-2 px-3 py-2">
      <div className="wrap-anywhere flex min-w-0 flex-1 flex-col gap-1">
        <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <span className="font-medium font-mono">{name}</span>
          <Badge>{t(`roles.${role}`)}</Badge>
          <span className="font-mono">{withMasksAsDots(path)}</span>
          {cluster === undefined && <Badge>{t('everyCluster')}</Badge>}
          {state !== 'active' && <Badge tone="warn">{t(`states.${state}`)}</Badge>}
        </p>
        <dl className="flex flex-wrap gap-x-4 text-xs">
          <Fact name={t('maker')}>
            <span translate="no">{maker}</span>
          </Fact>
          <Fact name={t('expiry')}>{format.dateTime(expiresAt, { dateStyle: 'medium', timeStyle: 'short' })}</Fact>
          <Fact name={t('lastUse')}>{lastUsedAt === null ? t('neverUsed') : <RelativeTime time={lastUsedAt} />}</Fact>
        </dl>
        {state !== 'active' && state !== 'expired' && (
          <p className="text-muted text-xs">{t(`reasons.${state}`, { days: TOKEN_LIMITS.providerDays })}</p>
        )}
      </div>
      <RevokeButton name={name} onRevoked={onRevoked} />
    </li>
  );
}

function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <div className="flex gap-1">
      <dt className="shrink-0 text-muted">{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function RevokeButton({ name, onRevoked }: { name: string; onRevoked(): void }) {
  const t = useTranslations('tokens');
  const [isConfirming, setConfirming] = useState(false);
  const revoke = useCommand('tokens.revoke', { needsZooKeeper: false });

  function ask() {
    revoke.reset();
    setConfirming(true);
  }

  async function confirm() {
    if ((await revoke.mutateAsync({ name })).status !== 'ok') return;
    setConfirming(false);
    onRevoked();
  }

  return (
    <>
      <Button size="sm" aria-label={t('revokeNamed', { name })} onClick={ask}>
        {t('revoke')}
      </Button>
      <ConfirmDialog
        open={isConfirming}
        onOpenChange={setConfirming}
        title={t('revokeNamed', { name })}
        description={t('revokeWarning')}
        confirmLabel={t('revoke')}
        pending={revoke.isPending}
        onConfirm={confirm}
      >
        <FailureNotice outcome={revoke.data} />
      </ConfirmDialog>
    </>
  );
}
