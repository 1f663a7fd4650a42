import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { usePhrase } from '@/components/i18n/use-phrase';
import { useRead } from '@/components/live';
import { Copyable } from '@/components/ui/copyable';
import { TextLink } from '@/components/ui/link';
import { DetailField } from '@/components/ui/table';
import { useFormatDuration } from '@/components/ui/time';
import { urls } from '@/components/ui/urls';
import type { SessionIdentity, SessionLife } from '@/lib/model/sessions/past-session';
import { displayPath } from '@/lib/model/tree/display-names';
import type { SessionProps } from './session-name';

const MAX_SHOWN_NODES = 5;

/** All that is known of a session, as the rows of a `dl`. */
export function SessionFields({ session, author }: SessionProps) {
  const t = useTranslations('pastSession');
  const say = usePhrase();
  const { data } = useRead('history.session', session === null ? undefined : { id: session });
  if (session === null) return <DetailField name={t('fields.session')}>{t('server')}</DetailField>;
  const identity = data?.life ? data : (author ?? data);
  return (
    <>
      {author?.user && (
        <Field name={t('fields.user')} remark={author.action && say(author.action)}>
          <span translate="no">{t('viaDashboard', { user: author.user })}</span>
        </Field>
      )}
      <Field name={t('fields.session')} remark={identity?.isOwn && t('dashboard')}>
        <Copyable text={session} />
        <TextLink href={urls.history({ session })} className="text-xs">
          {t('allChanges')}
        </TextLink>
      </Field>
      {identity && <IdentityFields identity={identity} />}
      {data?.life && !identity?.isOwn && <LifeFields life={data.life} />}
    </>
  );
}

function IdentityFields({ identity }: { identity: SessionIdentity }) {
  const t = useTranslations('pastSession');
  const say = usePhrase();
  const { isOwn, process, clientName, auditUsers, address, server } = identity;
  const hint = t.rich('noAddressHint', { code: (text) => <code>{text}</code> });
  return (
    <>
      {process && (
        <Field name={t('fields.name')}>
          <span translate="no">{say(process.title)}</span>
        </Field>
      )}
      {clientName && (
        <Field name={t('fields.clientName')}>
          <span translate="no">{clientName}</span>
        </Field>
      )}
      {auditUsers && (
        <Field name={t('fields.auditUsers')} remark={t('auditSource')}>
          <span translate="no">{auditUsers.join('; ')}</span>
        </Field>
      )}
      {address && (
        <Field name={t('fields.address')} remark={server ? t('connectedTo', { server }) : t('auditSource')}>
          <Copyable text={address} />
        </Field>
      )}
      {!address && !isOwn && (
        <Field name={t('fields.address')} remark={hint}>
          {t('noAddress')}
        </Field>
      )}
    </>
  );
}

function LifeFields({ life }: { life: SessionLife }) {
  const t = useTranslations('pastSession');
  const format = useFormatter();
  const formatDuration = useFormatDuration();
  const { began, ended, isOpen, timeout, serverId, owned, omitted } = life;
  const timeOf = ({ time }: { time: number }) =>
    format.dateTime(time, { dateStyle: 'medium', timeStyle: 'medium', hourCycle: 'h23' });
  const opening = [t('openedBy', { id: serverId }), timeout && t('timeout', { timeout: formatDuration(timeout) })];
  const more = omitted + Math.max(owned.length - MAX_SHOWN_NODES, 0);
  return (
    <>
      <Field name={t('fields.began')} remark={opening.filter(Boolean).join(' · ')}>
        {began ? timeOf(began) : t('beganEarlier')}
      </Field>
      <Field name={t('fields.ended')} remark={ended && t(ended.hasExpired ? 'expired' : 'closed')}>
        {ended ? timeOf(ended) : t(isOpen ? 'open' : 'endUnknown')}
      </Field>
      {owned.length > 0 && (
        <DetailField name={t(ended ? 'fields.owned' : 'fields.owns')}>
          <ul>
            {owned.slice(0, MAX_SHOWN_NODES).map((path) => (
              <li key={path} className="truncate font-mono">
                <TextLink href={urls.nodeHistory(path)}>{displayPath(path)}</TextLink>
              </li>
            ))}
          </ul>
          {more > 0 && <p className="text-muted text-xs">{t('more', { count: more })}</p>}
        </DetailField>
      )}
    </>
  );
}

function Field({ name, remark, children }: { name: string; remark?: ReactNode; children: ReactNode }) {
  return (
    <DetailField name={name}>
      <span className="flex flex-wrap items-baseline gap-x-3">
        {children}
        {remark && <span className="text-muted text-xs">{remark}</span>}
      </span>
    </DetailField>
  );
}
