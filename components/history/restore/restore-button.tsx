import { ArchiveRestore } from 'lucide-react';
import { type ComponentProps, useState } from 'react';
import { useLocale } from 'use-intl';
import { ScreenMessagesProvider } from '@/components/i18n/language-provider';
import type { MessageLoaders } from '@/components/i18n/messages';
import { usePhrase } from '@/components/i18n/use-phrase';
import { InPresent, useDeniedReason, useInstant } from '@/components/live';
import { Button } from '@/components/ui/button';
import { useLazy } from '@/components/ui/lazy-loading';
import type { RestoreRequest } from '@/lib/model/bulk/request';
import type { RestoreFlowProps } from './restore-dialog';

const loadFlow = async () => (await import('./restore-dialog')).RestoreFlow;
export const RESTORE_MESSAGES: MessageLoaders = {
  en: () => import('./messages.en'),
  zh: () => import('./messages.zh'),
};

interface RestoreButtonProps
  extends Pick<ComponentProps<typeof Button>, 'size' | 'variant' | 'className' | 'children'> {
  path: string;
  at: RestoreRequest['at'];
  /** Whether the dialog starts with the nodes below `path` left out. */
  onlyNode?: boolean;
}

/** Works on any screen, a past one too. Its dialog and messages are loaded when it is first pressed. */
export function RestoreButton(props: RestoreButtonProps) {
  const isInPast = useInstant() !== undefined;
  return (
    <InPresent>
      <LiveRestoreButton {...props} isInPast={isInPast} />
    </InPresent>
  );
}

function LiveRestoreButton({
  path,
  at,
  onlyNode = false,
  isInPast,
  children,
  ...button
}: RestoreButtonProps & { isInPast: boolean }) {
  const phrase = usePhrase();
  const deniedReason = useDeniedReason()([path]);
  // The flow stays after its dialog has closed, to show the job. A live update does not change what it restores.
  const [flow, setFlow] = useState<Pick<RestoreFlowProps, 'target'>>();
  return (
    <>
      <Button
        icon={ArchiveRestore}
        {...button}
        disabledReason={deniedReason}
        onClick={() => setFlow({ target: { path, at, onlyNode } })}
      >
        {children ?? phrase({ en: 'Restore…', zh: '恢复…' })}
      </Button>
      {flow && <LazyFlow {...flow} isInPast={isInPast} onClose={() => setFlow({ target: undefined })} />}
    </>
  );
}

function LazyFlow(props: RestoreFlowProps) {
  const Flow = useLazy(loadFlow);
  const messages = useLazy(RESTORE_MESSAGES[useLocale()]);
  if (!Flow || !messages) return null;
  return (
    <ScreenMessagesProvider messages={messages}>
      <Flow {...props} />
    </ScreenMessagesProvider>
  );
}
