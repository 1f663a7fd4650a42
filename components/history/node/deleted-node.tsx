import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useCluster, useInstant, useLive } from '@/components/live';
import { RelativeTime } from '@/components/ui/time';
import { formatChangeId } from '@/lib/model/history-views';
import { ChangeDetails } from '../changes/change-details';
import { PinnedChangeDetails } from '../pinned/pinned-change-details';

interface DeletedNodeProps {
  path: string;
  action: ReactNode;
  /** For a node of whose deletion nothing is known. */
  otherwise: ReactNode;
}

/** When and by whom a missing node was deleted, and what was there. */
export function DeletedNode({ path, action, otherwise }: DeletedNodeProps) {
  const t = useTranslations('changes');
  const tPinned = useTranslations('pinned');
  const last = useLastChange(path);
  if (last?.type !== 'delete') return otherwise;
  const parts = { time: () => <RelativeTime time={last.time} /> };
  const wasUnseen = 'unseen' in last && last.unseen;
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-2 px-4 pt-4">
        <Trash2 className="text-danger" />
        <p className="flex-1 font-medium">
          {wasUnseen ? tPinned.rich('foundDeleted', parts) : t.rich('deleted', parts)}
        </p>
        {action}
      </div>
      {last.details}
    </>
  );
}

/** From the cluster's files, or without them from a pin. */
function useLastChange(path: string) {
  const zxid = useInstant();
  const { hasFiles } = useCluster();
  const filter = { path, recursive: false, to: zxid ? { zxid } : undefined };
  const files = useLive('history.changes', hasFiles ? filter : undefined);
  const pinned = useLive('pinHistory.node', hasFiles ? undefined : { path });
  if (files.isCatchingUp || pinned.isCatchingUp) return undefined;
  const [logged] = files.data?.entries ?? [];
  if (logged)
    return { ...logged, details: <ChangeDetails key={logged.zxid} id={formatChangeId(logged)} listedPath={path} /> };
  const [kept, history] = [pinned.data?.changes[0], pinned.data?.pin?.history];
  // It may have come and gone again since a pin stopped.
  if (!kept || !history || history.isStopped) return undefined;
  return { ...kept, details: <PinnedChangeDetails key={kept.id} path={path} history={history.id} change={kept} /> };
}
