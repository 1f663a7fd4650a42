/** A list of changes beside the open one. It knows nothing of where they come from. */
import clsx from 'clsx';
import { EyeOff, LogIn, LogOut, type LucideIcon, Pencil, Pin, Plus, Shield, Trash2 } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { Badge, type Tone } from '@/components/ui/badge';
import { useChangeHighlight } from '@/components/ui/change-highlight';
import { steppedRow } from '@/components/ui/stepped-row';
import type { ChangeType } from '@/lib/model/history';

/** A pinned subtree has two more than the files. */
type VersionType = ChangeType | 'found' | 'hidden';

const STYLES: Record<VersionType, { tone: Tone; icon: LucideIcon }> = {
  create: { tone: 'ok', icon: Plus },
  setData: { tone: 'accent', icon: Pencil },
  setAcl: { tone: 'warn', icon: Shield },
  delete: { tone: 'danger', icon: Trash2 },
  createSession: { tone: 'neutral', icon: LogIn },
  closeSession: { tone: 'neutral', icon: LogOut },
  found: { tone: 'neutral', icon: Pin },
  hidden: { tone: 'warn', icon: EyeOff },
};

export function ChangeTypeBadge({ type, className }: { type: VersionType; className?: string }) {
  const t = useTranslations('versions.types');
  return (
    <Badge {...STYLES[type]} className={className}>
      {t(type)}
    </Badge>
  );
}

/** The list is above the details where there is no room beside them. */
export function ListAndDetails({ list, isWide, children }: { list: ReactNode; isWide?: boolean; children: ReactNode }) {
  return (
    <div className="@container min-h-0 flex-1">
      <div className={clsx('flex h-full flex-col', isWide ? '@4xl:flex-row' : '@5xl:flex-row')}>
        <div
          className={clsx(
            '@container flex min-h-0 min-w-0 flex-col',
            !children && 'flex-1',
            children && 'max-h-2/5 shrink-0 border-b',
            children &&
              (isWide
                ? '@4xl:max-h-none @4xl:w-1/2 @4xl:border-r @4xl:border-b-0'
                : '@5xl:max-h-none @5xl:w-2/5 @5xl:border-r @5xl:border-b-0'),
          )}
        >
          {list}
        </div>
        {children && <div className="@container flex min-h-0 min-w-0 flex-1 flex-col">{children}</div>}
      </div>
    </div>
  );
}

interface VersionRowProps {
  id: string;
  type: VersionType;
  time: number;
  isOpen: boolean;
  /** True for the open row, or else the first. */
  isTabStop: boolean;
  onOpen(id: string): void;
  children: ReactNode;
}

/** A row for `DayGroups`. It is a button, so its children may hold no link. */
export const VersionRow = memo(function VersionRow({
  id,
  type,
  time,
  isOpen,
  isTabStop,
  onOpen,
  children,
}: VersionRowProps) {
  const format = useFormatter();
  return (
    <li ref={useChangeHighlight<HTMLLIElement>(id)}>
      <button
        type="button"
        {...steppedRow(isTabStop)}
        aria-current={isOpen || undefined}
        onClick={() => onOpen(id)}
        className={clsx(
          'flex h-7.5 w-full items-center gap-3 px-4 text-left -outline-offset-2',
          isOpen ? 'bg-accent-soft' : 'hover:bg-hover/70',
        )}
      >
        <time dateTime={new Date(time).toJSON()} className="shrink-0 font-mono text-muted text-xs">
          {format.dateTime(time, { timeStyle: 'medium', hourCycle: 'h23' })}
        </time>
        <span className="flex w-20 shrink-0">
          <ChangeTypeBadge type={type} />
        </span>
        {children}
      </button>
    </li>
  );
});
