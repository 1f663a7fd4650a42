'use client';

import clsx from 'clsx';
import { SearchIcon } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useEffect, useState, useSyncExternalStore } from 'react';
import { useTranslations } from 'use-intl';
import { dialogStyles, useReturnFocus } from '@/components/ui/dialog';
import { useLazy } from '@/components/ui/lazy-loading';
import { useNavigate } from '@/components/ui/link';
import { Loading } from '@/components/ui/live-view';
import { useConfirmLeave } from '@/components/ui/unsaved-changes-guard';

export const loadPaletteBody = async () => (await import('./command-palette-body')).PaletteBody;

export function CommandPalette() {
  const t = useTranslations('shell.search');
  const [open, setOpen] = useState(false);
  const navigate = useNavigate();
  const confirmLeave = useConfirmLeave();
  const shortcut = useShortcut(setOpen);

  function openUrl(href: string) {
    setOpen(false);
    confirmLeave(() => navigate(href));
  }

  return (
    <Dialog.Root open={open} onOpenChange={setOpen}>
      <Dialog.Trigger
        aria-keyshortcuts="Control+K Meta+K"
        className="flex h-7.5 items-center gap-2 rounded-md border bg-surface px-2 text-muted hover:border-line-strong lg:w-56"
      >
        <SearchIcon />
        <span className="flex-1 text-left max-lg:sr-only">{t('label')}</span>
        <kbd aria-hidden className="font-sans text-xs max-sm:hidden">
          {shortcut}
        </kbd>
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className={dialogStyles.overlay} />
        <Dialog.Content
          {...useReturnFocus()}
          aria-describedby={undefined}
          className={clsx(dialogStyles.panel, 'max-w-xl')}
        >
          <Dialog.Title className="sr-only">{t('label')}</Dialog.Title>
          <LazyPaletteBody onSelect={openUrl} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function LazyPaletteBody({ onSelect }: { onSelect: (href: string) => void }) {
  const PaletteBody = useLazy(loadPaletteBody);
  // The dialog gives the focus only to a field that is there as it opens.
  const [isLate] = useState(PaletteBody === undefined);
  return PaletteBody ? <PaletteBody autoFocus={isLate} onSelect={onSelect} /> : <Loading />;
}

/** Opens on Ctrl K or ⌘ K, and returns the shortcut to show on this machine. */
function useShortcut(setOpen: (open: boolean) => void): string {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      if (event.defaultPrevented || event.key !== 'k' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      setOpen(true);
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [setOpen]);

  return useSyncExternalStore(
    () => () => {},
    () => (navigator.userAgent.includes('Mac') ? '⌘ K' : 'Ctrl K'),
    () => '',
  );
}
