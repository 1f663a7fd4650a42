import { FileClock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { EmptyState } from '@/components/ui/empty-state';

export function NoFiles({ action }: { action?: ReactNode }) {
  const t = useTranslations('historyFiles.none');
  const code = (text: ReactNode) => <code className="whitespace-nowrap text-fg text-xs">{text}</code>;
  return (
    <EmptyState
      icon={FileClock}
      title={t('title')}
      description={
        <>
          {t.rich('how', { code })}
          <span className="mt-2 block">{t('pin')}</span>
        </>
      }
      action={action}
    />
  );
}
