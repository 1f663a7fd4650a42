import { type FormEvent, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useCommand, useConnections } from '@/components/live';
import { Button } from '@/components/ui/button';
import { Field, Input, Select } from '@/components/ui/field';
import { FailureNotice } from '@/components/ui/notice';
import { normalizeTypedPath } from '@/components/ui/path-input';
import { hasRole, ROLES, type Role, subtreesWithRole } from '@/lib/model/access';
import { TOKEN_LIMITS, tokenNameSchema } from '@/lib/model/api-tokens';

const LIFETIMES_IN_DAYS = [1, 7, TOKEN_LIMITS.defaultDays, 90, TOKEN_LIMITS.maxDays];

export interface MadeToken {
  name: string;
  token: string;
}

interface TokenFormProps {
  onMade(made: MadeToken): void;
  /** Also after a failure, since a token whose answer was lost exists all the same. */
  onSettled(): void;
}

export function TokenForm({ onMade, onSettled }: TokenFormProps) {
  const t = useTranslations('tokens');
  const rights = useConnections().cluster?.rights;
  const [name, setName] = useState('');
  const [role, setRole] = useState<Role>('viewer');
  const [typedPath, setPath] = useState<string>();
  const [days, setDays] = useState(TOKEN_LIMITS.defaultDays);
  const create = useCommand('tokens.create', { needsZooKeeper: false });
  const path = typedPath ?? (rights && subtreesWithRole(rights, role)[0]) ?? '/';
  const isNameValid = tokenNameSchema.safeParse(name).success;

  async function submit(event: FormEvent) {
    event.preventDefault();
    const outcome = await create.mutateAsync({ name, role, path: normalizeTypedPath(path.trim()), days });
    onSettled();
    if (outcome.status === 'ok') onMade({ name, token: outcome.value.token });
  }

  return (
    <form className="flex flex-col gap-3" onSubmit={submit}>
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-[2fr_1fr_2fr_1fr]">
        <Field label={t('name')} error={name !== '' && !isNameValid && t('nameHint')}>
          <Input autoFocus className="font-mono" value={name} onChange={({ target }) => setName(target.value)} />
        </Field>
        <Field label={t('role')}>
          <Select value={role} onChange={({ target }) => setRole(target.value as Role)}>
            {ROLES.filter((offered) => !rights || hasRole(rights, offered)).map((offered) => (
              <option key={offered} value={offered}>
                {t(`roles.${offered}`)}
              </option>
            ))}
          </Select>
        </Field>
        <Field label={t('path')}>
          <Input className="font-mono" value={path} onChange={({ target }) => setPath(target.value)} />
        </Field>
        <Field label={t('lifetime')}>
          <Select value={days} onChange={({ target }) => setDays(Number(target.value))}>
            {LIFETIMES_IN_DAYS.map((count) => (
              <option key={count} value={count}>
                {t('days', { count })}
              </option>
            ))}
          </Select>
        </Field>
      </div>
      <FailureNotice outcome={create.data} />
      <Button
        type="submit"
        variant="primary"
        className="self-end"
        pending={create.isPending}
        disabled={!isNameValid || !path.trim()}
      >
        {t('create')}
      </Button>
    </form>
  );
}
