import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useCommand } from '@/components/live';
import { useToast } from '@/components/ui/toast';
import type { BulkRequest } from '@/lib/model/bulk/request';
import type { BulkJob, UndoHandle, UndoOptions } from '@/lib/model/bulk/types';
import type { Outcome } from '@/lib/model/outcome';
import { isWithin, parentOf, withoutNestedPaths } from '@/lib/model/paths';
import { type BulkAction, BulkContext, type BulkControls } from './bulk-context';
import { CopyOrMoveDialog } from './copy-or-move-dialog';
import { DeleteSubtreesDialog } from './delete-subtrees-dialog';
import { TreeExportDialog } from './export-dialog';
import { TreeImportDialog } from './import-dialog';
import { JobDialog } from './job-dialog';

interface BulkProviderProps {
  /** The open node. After a move its new path is opened, and after a delete its parent. */
  path?: string;
  onSelect?: (path: string) => void;
  children: ReactNode;
}

/** Holds the selection and the dialogs of bulk changes, above the open node's pane, which a change may unmount. */
export function BulkProvider({ path, onSelect, children }: BulkProviderProps) {
  const t = useTranslations('bulk');
  const toast = useToast();
  const startUndo = useCommand('undo.start');
  const start = useCommand('bulk.start');
  const [picked, setPicked] = useState<ReadonlySet<string>>(new Set());
  const [task, setTask] = useState<{ action: BulkAction; paths: string[] }>();
  const [jobs, setJobs] = useState<{ id: string; request?: BulkRequest }[]>([]);
  const [shownJob, setShownJob] = useState<string>();

  const undoChoices = useRef(new Map<string, UndoOptions>());
  // The toast with Undo is dismissed when this screen closes, because only this screen can show the undo's result.
  const dismissUndoToast = useRef<() => void>(undefined);
  useEffect(() => () => dismissUndoToast.current?.(), []);

  function showJob(id: string, request?: BulkRequest) {
    setJobs((known) => (known.some((job) => job.id === id) ? known : [...known, { id, request }]));
    setShownJob(id);
  }

  function showStarted(outcome: Outcome<BulkJob>) {
    if (outcome.status === 'ok') showJob(outcome.value.id);
    else toast.error(outcome.error);
  }

  async function undo({ id, paths }: UndoHandle, choices: UndoOptions = {}) {
    // An undo that is tried again keeps the choices that were made for it.
    const all = { ...undoChoices.current.get(id), ...choices };
    undoChoices.current.set(id, all);
    showStarted(await startUndo.mutateAsync({ id, paths, ...all }));
  }

  const bulk: BulkControls = {
    picked,
    setPicked,
    openDialog: (action, paths) => setTask({ action, paths: withoutNestedPaths(paths, (picked) => picked) }),
    showJob,
    undo,
    resume: (id) => start.mutateAsync({ id }).then(showStarted),
    toastWithUndo(message, change) {
      // Only the latest change is offered, so that Undo is never in doubt.
      dismissUndoToast.current?.();
      if (change) dismissUndoToast.current = toast.successWithAction(message, t('undo'), () => undo(change));
      else toast.success(message);
    },
  };

  const dialog = task && {
    paths: task.paths,
    onClose: () => setTask(undefined),
    onStarted(id: string, request: BulkRequest) {
      setTask(undefined);
      setPicked(new Set());
      showJob(id, request);
    },
  };

  return (
    <BulkContext value={bulk}>
      {children}
      {dialog && task.action === 'delete' && <DeleteSubtreesDialog {...dialog} />}
      {dialog && (task.action === 'copy' || task.action === 'move') && (
        <CopyOrMoveDialog kind={task.action} {...dialog} />
      )}
      {dialog && task.action === 'import' && <TreeImportDialog {...dialog} />}
      {dialog && task.action === 'export' && <TreeExportDialog {...dialog} />}
      {jobs.map(({ id, request }) => (
        <JobDialog
          key={id}
          id={id}
          shown={id === shownJob}
          onHide={() => setShownJob(undefined)}
          onSucceeded={() => request && path && onSelect?.(pathAfterBulkChange(request, path))}
          onDismiss={() => setJobs((known) => known.filter((job) => job.id !== id))}
        />
      ))}
    </BulkContext>
  );
}

/** Where someone who was looking at `path` should look once the change is made. */
function pathAfterBulkChange(request: BulkRequest, path: string): string {
  if (request.kind === 'delete') {
    const root = request.paths.find((deleted) => isWithin(path, deleted));
    return root ? parentOf(root) : path;
  }
  const moved = request.kind === 'move' && request.transfers.find(({ from }) => isWithin(path, from));
  return moved ? moved.to + path.slice(moved.from.length) : path;
}
