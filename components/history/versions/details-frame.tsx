import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { urls } from '@/components/ui/urls';
import { displayPath } from '@/lib/model/tree/display-names';

interface DetailsHeaderProps {
  path: string | null | undefined;
  badge?: ReactNode;
  /** Buttons. */
  children?: ReactNode;
}

/** The path leads to the node's own history. */
export function DetailsHeader({ path, badge, children }: DetailsHeaderProps) {
  return (
    <div className="flex min-h-8.25 shrink-0 items-center gap-2 border-b bg-canvas py-1 pr-2 pl-4">
      {badge}
      {path && (
        <h2 className="wrap-anywhere line-clamp-2 min-w-0 whitespace-pre-wrap font-medium font-mono text-[12.5px]">
          <Link href={urls.nodeHistory(path)} className="-outline-offset-2 hover:underline">
            {displayPath(path)}
          </Link>
        </h2>
      )}
      <div className="ml-auto flex shrink-0 gap-1">{children}</div>
    </div>
  );
}

export function DetailsBody({ label, children }: { label: string; children: ReactNode }) {
  return (
    <section
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a long value must scroll by keyboard
      tabIndex={0}
      aria-label={label}
      className="relative flex min-h-0 flex-1 flex-col gap-3 overflow-y-auto p-4 -outline-offset-2"
    >
      {children}
    </section>
  );
}
