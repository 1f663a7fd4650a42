import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useConnections, useInstant } from '@/components/live';
import { CopyButton } from './copyable';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  description?: ReactNode;
  /** The command that would fill the view. */
  command?: string;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, description, command, action }: EmptyStateProps) {
  const t = useTranslations('ui');
  // No command can fill the past, and the description leads up to the command.
  const isPastView = useInstant() !== undefined && command !== undefined;
  const text = isPastView ? t('emptyInPast') : description;
  return (
    <div className="flex flex-1 flex-col items-center justify-center gap-1 px-4 py-10 text-center">
      <div className="mb-2 rounded-lg border bg-canvas p-2.5 text-muted">
        <Icon className="size-5" />
      </div>
      <p className="wrap-anywhere font-medium">{title}</p>
      {text && <p className="wrap-anywhere max-w-md text-balance text-muted">{text}</p>}
      {command && !isPastView && <SampleCommand command={command} />}
      {action && <div className="mt-3 flex gap-2">{action}</div>}
    </div>
  );
}

/** A `zoodeck GROUP VERB …` command, pointed at this cluster so that it works as it is pasted. */
function SampleCommand({ command }: { command: string }) {
  const hosts = useConnections().cluster?.hosts ?? 'HOSTS';
  const text = command.split(' ').toSpliced(3, 0, '--zk', shellWord(hosts)).join(' ');
  return (
    <div className="mt-3 flex max-w-full items-center gap-2 rounded-md border bg-canvas py-1 pr-1 pl-3">
      <code className="wrap-anywhere text-left text-xs">{text}</code>
      <CopyButton text={text} />
    </div>
  );
}

/** A shell would take the brackets of an IPv6 address for a pattern. */
function shellWord(text: string): string {
  return /^[\w.,:/-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
