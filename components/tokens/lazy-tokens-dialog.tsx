import { useLocale } from 'use-intl';
import { ScreenMessagesProvider } from '@/components/i18n/language-provider';
import type { MessageLoaders } from '@/components/i18n/messages';
import { InPresent } from '@/components/live';
import { useLazy } from '@/components/ui/lazy-loading';

const loadDialog = async () => (await import('./tokens-dialog')).TokensDialog;
export const TOKEN_MESSAGES: MessageLoaders = { en: () => import('./messages.en'), zh: () => import('./messages.zh') };

/** Works on any screen, a past one too. Its code and messages are loaded when it mounts. */
export function LazyTokensDialog({ onClose }: { onClose(): void }) {
  const Dialog = useLazy(loadDialog);
  const messages = useLazy(TOKEN_MESSAGES[useLocale()]);
  if (!Dialog || !messages) return null;
  return (
    <ScreenMessagesProvider messages={messages}>
      <InPresent>
        <Dialog onClose={onClose} />
      </InPresent>
    </ScreenMessagesProvider>
  );
}
