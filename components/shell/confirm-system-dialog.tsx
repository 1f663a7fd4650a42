import { useState } from 'react';
import { useTranslations } from 'use-intl';
import type { SystemWarning } from '@/components/live';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Field, Input } from '@/components/ui/field';
import { isSystemTitle } from '@/lib/model/systems';
import { displayPath } from '@/lib/model/tree/display-names';

export interface Question extends SystemWarning {
  answer(isConfirmed: boolean): void;
}

export function ConfirmSystemDialog({ system, path, answer }: Question) {
  const t = useTranslations('shell.confirmSystem');
  const [typed, setTyped] = useState('');
  const isNamed = isSystemTitle(typed, system);
  return (
    <Dialog
      open
      onOpenChange={() => answer(false)}
      title={t('title', { system })}
      description={t.rich('description', { system, path: () => <code>{displayPath(path)}</code> })}
    >
      <form
        className="contents"
        onSubmit={(event) => {
          event.preventDefault();
          if (isNamed) answer(true);
        }}
      >
        <Field label={t('label', { system })}>
          <Input className="font-mono" value={typed} onChange={({ target }) => setTyped(target.value)} />
        </Field>
        <DialogFooter>
          <Button type="submit" variant="danger" disabled={!isNamed}>
            {t('confirm')}
          </Button>
        </DialogFooter>
      </form>
    </Dialog>
  );
}
