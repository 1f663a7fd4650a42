'use client';

import { useTranslations } from 'use-intl';
import { useDescribeError } from '@/components/i18n/use-describe-error';
import { useConnections, useLive } from '@/components/live';
import { Notice } from '@/components/ui/notice';
import { hasRole } from '@/lib/model/access';

/** Tells an admin why the settings file is not in effect. */
export function SettingsNotice() {
  const t = useTranslations('overview');
  const describe = useDescribeError();
  const rights = useConnections().cluster?.rights;
  const isAdmin = rights !== undefined && hasRole(rights, 'admin', '/');
  const failure = useLive('settings.status', isAdmin ? {} : undefined).data?.failure;
  if (!failure) return null;
  return (
    <Notice tone="warn">
      <p className="font-semibold">{t('settingsNotReloaded')}</p>
      <p className="whitespace-pre-line">{describe(failure)}</p>
    </Notice>
  );
}
