/** What every page needs in order to show the past. The rest is loaded when it is first used. */
import { ClockFading } from 'lucide-react';
import { usePathname } from 'next/navigation';
import { Fragment, type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useInstant } from '@/components/live';
import { Button } from '@/components/ui/button';
import { useLazy } from '@/components/ui/lazy-loading';
import { Loading } from '@/components/ui/live-view';
import { pastScreenAt } from '@/components/ui/urls';
import { type RequestedPast, TIME_BUTTON_ID, useRequestedPast } from './instant-provider';

export const PAST_LOADERS = {
  view: async () => (await import('./past-view')).PastView,
  dialog: async () => (await import('./time-dialog')).TimeDialog,
};

/** The screen, under a banner if it shows the past. It mounts again at each instant, so nothing of one shows in another. */
export function PastFrame({ children }: { children: ReactNode }) {
  const past = useRequestedPast();
  const at = useInstant();
  if (!past) return children;
  return (
    <LazyPastView past={past}>
      <Fragment key={at}>{children}</Fragment>
    </LazyPastView>
  );
}

/** The screen waits for the banner, since without it the past would pass for the present. */
function LazyPastView(props: { past: RequestedPast; children: ReactNode }) {
  const PastView = useLazy(PAST_LOADERS.view);
  return PastView ? <PastView {...props} /> : <Loading />;
}

/** In the top bar, on the screens that can show the past. */
export function TimeButton() {
  const t = useTranslations('past');
  const [isOpen, setOpen] = useState(false);
  const isPast = useRequestedPast() !== undefined;
  if (!pastScreenAt(usePathname())) return null;
  return (
    <>
      <Button id={TIME_BUTTON_ID} icon={ClockFading} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <span className="max-lg:sr-only">{t(isPast ? 'chooseAnother' : 'choose')}</span>
      </Button>
      {isOpen && <LazyTimeDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function LazyTimeDialog(props: { onClose: () => void }) {
  const TimeDialog = useLazy(PAST_LOADERS.dialog);
  return TimeDialog && <TimeDialog {...props} />;
}
