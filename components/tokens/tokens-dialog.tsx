import { useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { useTranslations } from 'use-intl';
import { useRead } from '@/components/live';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copyable';
import { Dialog } from '@/components/ui/dialog';
import { LiveView } from '@/components/ui/live-view';
import { Notice } from '@/components/ui/notice';
import { type MadeToken, TokenForm } from './token-form';
import { TokenRow } from './token-row';

export function TokensDialog({ onClose }: { onClose(): void }) {
  const t = useTranslations('tokens');
  const [made, setMade] = useState<MadeToken>();
  const list = useRead('tokens.list', {});
  const queries = useQueryClient();
  const refresh = () => queries.invalidateQueries({ queryKey: ['query', 'tokens.list'] });

  function onRevoked(name: string) {
    if (name === made?.name) setMade(undefined);
    void refresh();
  }

  return (
    <Dialog open wide onOpenChange={onClose} title={t('title')} description={t('description')}>
      {made ? (
        <MadeTokenNotice {...made} onDone={() => setMade(undefined)} />
      ) : (
        <TokenForm onMade={setMade} onSettled={refresh} />
      )}
      <LiveView live={list} isEmpty={(all) => all.length === 0} empty={<p className="text-muted">{t('none')}</p>}>
        {(all) => (
          <ul aria-label={t('title')} className="divide-y rounded-md border">
            {all.map((token) => (
              <TokenRow key={token.name} token={token} onRevoked={() => onRevoked(token.name)} />
            ))}
          </ul>
        )}
      </LiveView>
    </Dialog>
  );
}

function MadeTokenNotice({ name, token, onDone }: MadeToken & { onDone(): void }) {
  const t = useTranslations('tokens');
  return (
    <Notice
      tone="ok"
      action={
        <Button size="sm" onClick={onDone}>
          {t('done')}
        </Button>
      }
    >
      <p>{t('created', { name })}</p>
      {/* It takes the focus from the form, which has gone. */}
      <p className="mt-1 flex items-center gap-1" ref={focusButton}>
        <code className="select-all font-mono">{token}</code>
        <CopyButton text={token} label={t('copy')} />
      </p>
    </Notice>
  );
}

function focusButton(element: HTMLElement | null): void {
  element?.querySelector('button')?.focus();
}
