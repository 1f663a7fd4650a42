import { useTranslations } from 'use-intl';
import { Link } from '@/components/ui/link';
import { urls } from '@/components/ui/urls';
import type { Party } from '@/lib/model/activity/entry';
import { describeIdentity, shortNameOf } from '@/lib/model/identity';

/** The best that it said of itself, or else its session id. */
export function usePartyName(): (party: Party) => string {
  const t = useTranslations('activity');
  return ({ identity, session }) => shortNameOf(identity) || session || t('someone');
}

export function PartyLink({ party }: { party: Party }) {
  const name = usePartyName()(party);
  if (!party.session) return name;
  return (
    <Link
      href={urls.sessions(party.session)}
      translate="no"
      title={describeIdentity(party.identity)}
      className="rounded-xs font-medium font-mono text-xs underline-offset-2 hover:underline"
    >
      {name}
    </Link>
  );
}
