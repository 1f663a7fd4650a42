import type { ComponentProps, ReactNode } from 'react';
import { displayPath } from '@/lib/model/tree/display-names';

interface DifferenceButtonProps extends Pick<ComponentProps<'button'>, 'tabIndex' | 'onKeyDown'> {
  path: string;
  isOpen: boolean;
  onOpen(): void;
  /** Badges that say how it differs. */
  children: ReactNode;
}

/** A row of a list of differences. */
export function DifferenceButton({ path, isOpen, onOpen, children, ...keyboard }: DifferenceButtonProps) {
  return (
    <button
      type="button"
      {...keyboard}
      aria-current={isOpen}
      onClick={onOpen}
      className="flex min-h-7 min-w-0 flex-1 items-center gap-2 rounded-md px-1.5 text-left -outline-offset-2 hover:bg-hover aria-[current=true]:bg-hover"
    >
      <span className="flex-1 whitespace-pre-wrap break-all font-mono text-xs">{displayPath(path)}</span>
      {children}
    </button>
  );
}
