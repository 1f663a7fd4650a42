'use client';

import { KeyRound, LogOut } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { languages } from '@/components/i18n/language';
import { useSwitchLanguage } from '@/components/i18n/language-provider';
import { usePhrase } from '@/components/i18n/use-phrase';
import { BASE_PATH, useCluster } from '@/components/live';
import { useSignInInfo } from '@/components/sign-in/sign-in-provider';
import { broadcastSignOut } from '@/components/sign-in/tab-owner';
import { LazyTokensDialog } from '@/components/tokens/lazy-tokens-dialog';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Menu, MenuItem, MenuRadioGroup } from '@/components/ui/menu';
import { useToast } from '@/components/ui/toast';
import type { Language } from '@/lib/model/language';
import { SIGN_IN_PATHS } from '@/lib/model/sign-in';
import { useCurrentScreen } from './screens';

const UNREACHABLE = { code: 'DASHBOARD_UNREACHABLE', details: {} } as const;

const options = (['en', 'zh'] as const).map((value) => ({
  value,
  label: <span lang={languages[value].tag}>{languages[value].name}</span>,
}));

export function UserMenu({ trigger }: { trigger: ReactElement }) {
  const t = useTranslations();
  const toast = useToast();
  const { signInMethods } = useSignInInfo();
  const [isConfirming, setConfirming] = useState(false);
  const [showsTokens, setShowsTokens] = useState(false);
  const { hasRole, hasServers } = useCluster();
  const phrase = usePhrase();
  const switchLanguage = useSwitchLanguage();
  const screen = useCurrentScreen();

  async function chooseLanguage(language: Language) {
    if (!(await switchLanguage(language, screen?.messages))) toast.error(UNREACHABLE);
  }

  async function confirmSignOut() {
    setConfirming(false);
    const response = await fetch(BASE_PATH + SIGN_IN_PATHS.signOut, { method: 'POST' }).catch(() => undefined);
    if (response?.ok) broadcastSignOut();
    else toast.error(UNREACHABLE);
  }

  return (
    <>
      <Menu defaultOpen trigger={trigger}>
        <MenuRadioGroup label={t('shell.language')} value={useLocale()} options={options} onChange={chooseLanguage} />
        {hasRole && hasServers && (
          <MenuItem icon={KeyRound} onSelect={() => setShowsTokens(true)}>
            {phrase({ en: 'API tokens', zh: 'API 令牌' })}
          </MenuItem>
        )}
        {Object.values(signInMethods).some(Boolean) && (
          <MenuItem icon={LogOut} onSelect={() => setConfirming(true)}>
            {t('signIn.signOut')}
          </MenuItem>
        )}
      </Menu>
      {showsTokens && <LazyTokensDialog onClose={() => setShowsTokens(false)} />}
      {/* It always asks: signing out also discards the drafts of other tabs, which this tab cannot see. */}
      <ConfirmDialog
        open={isConfirming}
        onOpenChange={setConfirming}
        title={t('signIn.signOut')}
        description={t('signIn.discardDrafts')}
        confirmLabel={t('signIn.signOut')}
        onConfirm={confirmSignOut}
      />
    </>
  );
}
