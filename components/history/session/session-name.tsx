import { useTranslations } from 'use-intl';
import { usePhrase } from '@/components/i18n/use-phrase';
import type { ChangeAuthor } from '@/lib/model/sessions/past-session';
import type { HexId } from '@/lib/model/znode';

export interface SessionProps {
  /** Null for what the server did by itself. */
  session: HexId | null;
  /** A change's `author`, or what `history.sessions` gives. */
  author?: ChangeAuthor | null | undefined;
}

/** The best name that a session has, on one line. It holds no link, so that it can be in a row that is a button. */
export function SessionName({ session, author }: SessionProps) {
  const t = useTranslations('pastSession');
  const say = usePhrase();
  if (session === null) return <span className="truncate text-muted">{t('server')}</span>;
  const { user, isOwn, process, clientName, auditUsers, address } = author ?? {};
  const ownName = user ? t('viaDashboard', { user }) : isOwn && t('dashboard');
  const name = ownName || (process && say(process.title)) || clientName || auditUsers?.join(', ');
  const detail = ownName ? undefined : (address ?? session);
  return (
    <span translate="no" title={[name, address, session].filter(Boolean).join(' · ')} className="min-w-0 truncate">
      {name}
      {name && detail && ' '}
      {detail && <span className={name ? 'ml-1 font-mono text-muted' : 'font-mono'}>{detail}</span>}
    </span>
  );
}
