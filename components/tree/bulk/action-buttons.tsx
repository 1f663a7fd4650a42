import { CopyPlus, Download, FolderInput, Trash2, Upload } from 'lucide-react';
import { useTranslations } from 'use-intl';
import { useDeniedReason, useInstant } from '@/components/live';
import { IconButton } from '@/components/ui/button';
import { useIsProtected } from '../use-is-protected';
import { type BulkAction, useBulkControls } from './bulk-context';

const ACTIONS = [
  ['copy', CopyPlus],
  ['move', FolderInput],
  ['export', Download],
  ['import', Upload],
  ['delete', Trash2],
] as const;

interface BulkActionButtonsProps {
  subject: 'node' | 'selection';
  paths: string[];
  /** In place of the bulk delete. */
  onDelete?: (() => void) | undefined;
}

export function BulkActionButtons({ subject, paths, onDelete }: BulkActionButtonsProps) {
  const t = useTranslations('bulk');
  const { openDialog } = useBulkControls();
  const deniedReasonFor = useDeniedReason();
  const isProtected = useIsProtected();
  const actions = useInstant() ? ACTIONS.filter(([action]) => action === 'export') : ACTIONS;
  // A copy only reads these paths, and its target is yet to be chosen.
  const deniedReasonOf = (action: BulkAction) =>
    action === 'export' ? undefined : deniedReasonFor(action === 'copy' ? [] : paths);
  return (
    <div className="flex shrink-0 items-center gap-0.5">
      {actions.map(([action, icon]) => {
        const reason = bulkDisabledReason(action, paths, isProtected);
        return (
          <IconButton
            key={action}
            size="sm"
            icon={icon}
            label={t(`${subject}.${action}`)}
            disabledReason={reason ? t(`disabledReason.${reason}`) : deniedReasonOf(action)}
            onClick={() => (action === 'delete' && onDelete ? onDelete() : openDialog(action, paths))}
          />
        );
      })}
    </div>
  );
}

export function bulkDisabledReason(action: BulkAction, paths: string[], isProtected: (path: string) => boolean) {
  if (action === 'export') return undefined;
  if (paths.some(isProtected)) return 'protected';
  if (action === 'import') return paths.length > 1 ? 'oneTarget' : undefined;
  return paths.includes('/') ? 'root' : undefined;
}
