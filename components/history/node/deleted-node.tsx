import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useInstant, useLive } from '@/components/live';
import { RelativeTime } from '@/components/ui/time';
import { formatChangeId } from '@/lib/model/history-views';
import { ChangeDetails } from '../changes/change-details';
import { useHasFiles } from '../files/use-history-status';

interface DeletedNodeProps {
  path: string;
  action: ReactNode;
  /** For a node of whose deletion nothing is known. */
  otherwise: ReactNode;
}

/** When and by whom a missing node was deleted, and what was there. */
export function DeletedNode({ path, action, otherwise }: DeletedNodeProps) {
  const t = useTranslations('changes');
  const zxid = useInstant();
  const filter = { path, recursive: false, to: zxid ? { zxid } : undefined };
  const { data, isCatchingUp } = useLive('history.changes', useHasFiles() ? filter : undefined);
  const last = isCatchingUp ? undefined : data?.entries[0];
  if (last?.type !== 'delete') return otherwise;
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-2 px-4 pt-4">
        <Trash2 className="text-danger" />
        <p className="flex-1 font-medium">{t.rich('deleted', { time: () => <RelativeTime time={last.time} /> })}</p>
        {action}
      </div>
      <ChangeDetails key={last.zxid} id={formatChangeId(last)} listedPath={path} />
    </>
  );
}
