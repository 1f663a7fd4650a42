import { FileClock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { EmptyState } from '@/components/ui/empty-state';

export const inlineCode = (text: ReactNode) => <code className="whitespace-nowrap text-fg text-xs">{text}</code>;

/** `pinHint` replaces the general advice to pin a subtree. */
export function NoFiles({ pinHint, action }: { pinHint?: ReactNode; action?: ReactNode }) {
  const t = useTranslations('historyFiles.none');
  return (
    <EmptyState
      icon={FileClock}
      title={t('title')}
      description={
        <>
          {t.rich('how', { code: inlineCode })}
          <span className="mt-2 block">{pinHint ?? t('pin')}</span>
        </>
      }
      action={action}
    />
  );
}
