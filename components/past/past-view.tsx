import { ChevronLeft, ChevronRight, ClockAlert, History } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useDescribeError } from '@/components/i18n/use-describe-error';
import { InPresent, useCluster, useLive } from '@/components/live';
import { useCurrentScreen } from '@/components/shell/screens';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Loading } from '@/components/ui/live-view';
import { Notice } from '@/components/ui/notice';
import { PageHeader } from '@/components/ui/page-header';
import { RelativeTime } from '@/components/ui/time';
import { useToast } from '@/components/ui/toast';
import { setUrlState } from '@/components/ui/use-url-state';
import type { ErrorInfo } from '@/lib/model/errors';
import type { LogPosition } from '@/lib/model/history';
import { type RequestedPast, TIME_BUTTON_ID } from './instant-provider';
import { InstantTime } from './instant-time';
import { useStep } from './use-step';

/** The banner of the past, and below it the screen or why it cannot be shown. */
export function PastView({ past: { shown, error }, children }: { past: RequestedPast; children: ReactNode }) {
  return (
    <>
      <PastBanner position={shown?.position} />
      {shown && <Notes notes={shown.notes} />}
      {shown ? children : <NotShown error={error} />}
    </>
  );
}

function PastBanner({ position }: { position: LogPosition | undefined }) {
  const t = useTranslations('past');
  const { hasServers } = useCluster();
  const hasLeftDefault = useSearchParams().has('at');

  function goBack() {
    setUrlState({ at: undefined, before: undefined });
    // This button is about to go.
    document.getElementById(TIME_BUTTON_ID)?.focus();
  }

  return (
    <section
      aria-label={t('label')}
      className="flex shrink-0 flex-wrap items-center gap-x-3 gap-y-1.5 bg-warn px-4 py-1.5 text-surface"
    >
      <p aria-live="polite" className="flex min-w-0 flex-auto flex-wrap items-center gap-x-2">
        <strong className="flex items-center gap-2 font-semibold">
          <History />
          {t(hasServers ? 'heading' : 'filesHeading')}
        </strong>
        {position && <InstantTime position={position} />}
        {position && (
          <span aria-live="off">
            <InPresent>
              (<RelativeTime time={position.time} />)
            </InPresent>
          </span>
        )}
      </p>
      <div className="flex flex-wrap gap-1.5 *:outline-surface">
        {position && <StepButtons />}
        {hasLeftDefault && (
          <Button size="sm" className="font-semibold" onClick={goBack}>
            {t(hasServers ? 'backToNow' : 'toNewest')}
          </Button>
        )}
      </div>
    </section>
  );
}

function StepButtons() {
  const t = useTranslations('past');
  const toast = useToast();
  const step = useStep();
  const buttons = [
    ['previous', ChevronLeft],
    ['next', ChevronRight],
  ] as const;

  function go(direction: 'previous' | 'next') {
    // These callbacks are dropped if the user has left the past meanwhile.
    step.mutate(direction, {
      onSuccess(outcome) {
        if (outcome.status !== 'ok') toast.error(outcome.error);
        else if (outcome.value) setUrlState({ at: outcome.value.zxid });
        else toast.error(t(`none.${direction}`));
      },
    });
  }

  return buttons.map(([direction, icon]) => (
    <Button
      key={direction}
      size="sm"
      icon={icon}
      pending={step.isPending && step.variables === direction}
      isRepeatable
      onClick={() => go(direction)}
    >
      <span className="max-sm:sr-only">{t(direction)}</span>
    </Button>
  ));
}

function Notes({ notes }: { notes: ErrorInfo[] }) {
  const describe = useDescribeError();
  if (notes.length === 0) return null;
  return (
    <Notice flush tone="warn">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <ul tabIndex={0} className="max-h-20 overflow-y-auto">
        {[...new Set(notes.map(describe))].map((text) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
    </Notice>
  );
}

function NotShown({ error }: { error: ErrorInfo | undefined }) {
  const t = useTranslations('past');
  const describe = useDescribeError();
  const status = useLive('history.status', {}).data;
  return (
    <>
      <PageHeader title={useCurrentScreen()?.title ?? ''} />
      {error ? (
        <EmptyState icon={ClockAlert} title={t('notShown')} description={describe(error)} />
      ) : (
        <>
          {status?.state === 'indexing' && <Notice flush>{t('indexing', { share: status.indexed })}</Notice>}
          <Loading />
        </>
      )}
    </>
  );
}
