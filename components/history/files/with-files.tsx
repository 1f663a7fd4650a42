import { FileWarning } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useDescribeError } from '@/components/i18n/use-describe-error';
import { useLive } from '@/components/live';
import { ProgressBar } from '@/components/tree/bulk/progress-bar';
import { EmptyState } from '@/components/ui/empty-state';
import { LiveView } from '@/components/ui/live-view';
import { NoFiles } from './no-files';

/** Shows its children once the cluster's files have been read. They stay while the files are read again after a purge. */
export function WithFiles({ without = <NoFiles />, children }: { without?: ReactNode; children: ReactNode }) {
  const t = useTranslations('historyFiles');
  const describe = useDescribeError();
  const live = useLive('history.status', {});
  // The views within say how old their own data is.
  return (
    <LiveView live={{ ...live, staleSince: undefined }}>
      {({ state, indexed, changes, trees, error }) => {
        if (state === 'none') return without;
        if (state === 'failed')
          return <EmptyState icon={FileWarning} title={t('failed')} description={error && describe(error)} />;
        if (state === 'ready' || changes.length + trees.length > 0) return children;
        return (
          <div className="m-auto w-72 max-w-full p-4">
            <ProgressBar done={Math.round(indexed * 100)} total={100} text={t('indexing', { share: indexed })} />
          </div>
        );
      }}
    </LiveView>
  );
}
