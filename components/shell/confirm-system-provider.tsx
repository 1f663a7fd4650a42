import { type ReactNode, useCallback, useState } from 'react';
import { ConfirmSystemContext, type SystemWarning } from '@/components/live';
import { useLazy } from '@/components/ui/lazy-loading';
import type { Question } from './confirm-system-dialog';

export const loadConfirmSystemDialog = async () => (await import('./confirm-system-dialog')).ConfirmSystemDialog;

/** Asks for a running system's name before any command changes its znodes, whichever screen sent the command. */
export function ConfirmSystemProvider({ children }: { children: ReactNode }) {
  const [question, setQuestion] = useState<Question>();
  const ask = useCallback(
    (warning: SystemWarning) =>
      new Promise<boolean>((answer) => setQuestion({ ...warning, answer })).finally(() => setQuestion(undefined)),
    [],
  );
  return (
    <ConfirmSystemContext value={ask}>
      {children}
      {question && <LazyDialog {...question} />}
    </ConfirmSystemContext>
  );
}

function LazyDialog(question: Question) {
  const ConfirmSystemDialog = useLazy(loadConfirmSystemDialog);
  return ConfirmSystemDialog && <ConfirmSystemDialog {...question} />;
}
