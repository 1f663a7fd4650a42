/** A log that shows new entries live, but never moves what the user is reading. */
import { useMutation } from '@tanstack/react-query';
import { ArrowUp } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { Outcome } from '@/lib/model/outcome';
import { Button } from './button';
import { useToast } from './toast';

export const LOG_PAGE_SIZE = 100;

/** Newest first. */
export interface LogPage<Entry> {
  entries: Entry[];
  hasOlder: boolean;
}

interface LogOptions<Entry> {
  keyOf(entry: Entry): string | number;
  isNewer(one: Entry, other: Entry): boolean;
  readOlder(last: Entry | undefined): Promise<Outcome<LogPage<Entry>>>;
}

export type PausableList<Entry> = ReturnType<typeof usePausableList<Entry>>;

/** The entries to show: the live ones, or those that were there when the user began to read, with older ones added. */
export function usePausableList<Entry>(latest: LogPage<Entry>, { keyOf, isNewer, readOlder }: LogOptions<Entry>) {
  const toast = useToast();
  const [pausedPage, setPausedPage] = useState<LogPage<Entry>>();
  const page = pausedPage ?? latest;
  const [newest] = page.entries;
  // Entries that are already shown can change during a pause.
  const updated = new Map(latest.entries.map((entry) => [keyOf(entry), entry]));

  const older = useMutation({
    async mutationFn({ entries }: LogPage<Entry>) {
      const outcome = await readOlder(entries.at(-1));
      if (outcome.status !== 'ok') return toast.error(outcome.error);
      setPausedPage({ entries: [...entries, ...outcome.value.entries], hasOlder: outcome.value.hasOlder });
    },
    onMutate: setPausedPage,
  });

  return {
    entries: page.entries.map((entry) => updated.get(keyOf(entry)) ?? entry),
    hasOlder: page.hasOlder,
    newCount: latest.entries.filter((entry) => newest === undefined || isNewer(entry, newest)).length,
    isLoading: older.isPending,
    showOlder: () => older.mutate(page),
    pause: () => setPausedPage((already) => already ?? latest),
    resume: () => setPausedPage(undefined),
  };
}

interface PausablePaneProps {
  list: PausableList<unknown>;
  label: string;
  /** Keeps it paused, as while one of its entries is open. */
  isHeld?: boolean | undefined;
  /** Below the oldest entry. */
  end: ReactNode;
  children: ReactNode;
}

/** While it is scrolled, hovered or focused, a button offers the new entries. */
export function PausablePane({ list, label, isHeld = false, end, children }: PausablePaneProps) {
  const t = useTranslations('ui.log');
  const pane = useRef<HTMLElement>(null);
  // It includes the button, which would otherwise vanish as the user reaches it.
  const area = useRef<HTMLDivElement>(null);
  const { newCount } = list;

  function pauseWhileReading() {
    const isReading = isHeld || pane.current?.scrollTop || area.current?.matches(':hover, :has(:focus-visible)');
    if (isReading) list.pause();
    else list.resume();
  }

  const onHoldChange = useEffectEvent((_isHeld: boolean) => pauseWhileReading());
  useEffect(() => onHoldChange(isHeld), [isHeld]);

  function showNew() {
    pane.current?.scrollTo({ top: 0 });
    list.resume();
    if (isHeld) list.pause();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only notices that the user has left
    <div
      ref={area}
      className="relative flex min-h-0 flex-1 flex-col"
      onPointerLeave={pauseWhileReading}
      onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || pauseWhileReading()}
    >
      {newCount > 0 && (
        <Button
          variant="primary"
          size="sm"
          icon={ArrowUp}
          className="absolute top-1 z-20 self-center shadow-popup"
          onClick={showNew}
        >
          {t(newCount < LOG_PAGE_SIZE ? 'newer' : 'manyNewer', { count: Math.min(newCount, LOG_PAGE_SIZE - 1) })}
        </Button>
      )}
      <section
        ref={pane}
        aria-label={label}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold no link
        tabIndex={0}
        className="relative scroll-pt-9 overflow-y-auto -outline-offset-2"
        onScroll={pauseWhileReading}
        onPointerEnter={list.pause}
        onFocus={list.pause}
      >
        {children}
        <div className="p-4 text-center text-muted text-xs">
          {list.hasOlder ? (
            <Button pending={list.isLoading} onClick={list.showOlder}>
              {t('older')}
            </Button>
          ) : (
            end
          )}
        </div>
      </section>
    </div>
  );
}
