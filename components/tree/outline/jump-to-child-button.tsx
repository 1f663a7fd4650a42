import { LocateFixed } from 'lucide-react';
import { type FormEvent, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useRunQuery } from '@/components/live';
import { Button, IconButton } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Field, Input } from '@/components/ui/field';
import { ErrorNotice } from '@/components/ui/notice';
import { SegmentedControl } from '@/components/ui/segmented-control';
import type { ErrorInfo } from '@/lib/model/errors';
import { nameOf } from '@/lib/model/paths';
import { displayName } from '@/lib/model/tree/display-names';
import { MAX_CHILD_FILTER_LENGTH } from '@/lib/model/tree/types';

const JUMP_MODES = ['name', 'position'] as const;

interface JumpProps {
  /** The node among whose children it jumps. */
  path: string;
  total: number;
  onJump: (path: string) => void;
}

export function JumpToChildButton({ path, total, onJump }: JumpProps) {
  const t = useTranslations('treeSearch.jump');
  const [open, setOpen] = useState(false);
  function jump(child: string) {
    setOpen(false);
    onJump(child);
  }
  return (
    <>
      <IconButton icon={LocateFixed} label={t('open')} disabled={total === 0} onClick={() => setOpen(true)} />
      <Dialog open={open} onOpenChange={setOpen} title={t('title', { name: displayName(nameOf(path)) || '/' })}>
        <JumpForm path={path} total={total} onJump={jump} />
      </Dialog>
    </>
  );
}

function JumpForm({ path, total, onJump }: JumpProps) {
  const t = useTranslations('treeSearch.jump');
  const runQuery = useRunQuery();
  const [by, setBy] = useState<(typeof JUMP_MODES)[number]>('name');
  const [typed, setTyped] = useState('');
  const [error, setError] = useState<ErrorInfo>();

  async function submit(event: FormEvent) {
    event.preventDefault();
    const outcome = await runQuery('tree.jump', { path, to: by === 'name' ? typed : Number(typed) - 1 });
    if (outcome.status === 'ok') onJump(outcome.value.path);
    else setError(outcome.error);
  }

  return (
    <form className="flex flex-col gap-4" onSubmit={submit}>
      <Field label={t(by)} hint={t(`${by}Hint`, { total })}>
        <div className="flex gap-2">
          <Input
            required
            {...(by === 'name' ? { maxLength: MAX_CHILD_FILTER_LENGTH } : { type: 'number', min: 1, max: total })}
            className="flex-1 font-mono"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
          <SegmentedControl
            label={t('by')}
            value={by}
            options={JUMP_MODES.map((value) => ({ value, label: t(value) }))}
            onChange={setBy}
          />
        </div>
      </Field>
      {error && <ErrorNotice error={error} />}
      <DialogFooter>
        <Button type="submit" variant="primary">
          {t('confirm')}
        </Button>
      </DialogFooter>
    </form>
  );
}
