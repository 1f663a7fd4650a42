import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { TextLink } from '@/components/ui/link';
import { useLength } from '@/components/ui/time';
import { urls } from '@/components/ui/urls';
import type { ActivityEntry, ActivityEvent, Party } from '@/lib/model/activity/entry';
import { PIN_LIMITS } from '@/lib/model/activity/limits';
import { nameOf } from '@/lib/model/paths';
import { PartyLink, usePartyName } from './party';

/** Within a sentence, colour alone would not show that it is a link. */
const IN_TEXT = 'underline decoration-current/30 hover:decoration-current';

const subjectAt = (href: string, name: string) => () => (
  <TextLink href={href} className={`font-mono text-xs ${IN_TEXT}`}>
    {name}
  </TextLink>
);
const linkTo = (href: string) => (words: ReactNode) => (
  <TextLink href={href} className={IN_TEXT}>
    {words}
  </TextLink>
);
const party = (who: Party) => () => <PartyLink party={who} />;
const named = (name: string) => () => <span className="font-medium font-mono text-xs">{name}</span>;

export function Sentence({ entry: { event, path, at, until } }: { entry: ActivityEntry }) {
  const t = useTranslations('activity.events');
  const unnamed = useTranslations('activity')('unnamed');
  const nameOfParty = usePartyName();
  const lengthOf = useLength();
  const length = lengthOf((until ?? at) - at);
  const node = subjectAt(urls.tree(path), path);

  switch (event.type) {
    case 'slot.taken': {
      const parts = { who: party(event.holder), subject: subjectAt(urls.slots(path), path) };
      if (!event.previous) return t.rich('slot.taken', parts);
      if (nameOfParty(event.previous) === nameOfParty(event.holder)) {
        return event.vacantMs
          ? t.rich('slot.retakenAfter', { ...parts, length: lengthOf(event.vacantMs) })
          : t.rich('slot.retaken', parts);
      }
      const handover = { ...parts, previous: party(event.previous) };
      if (!event.vacantMs) return t.rich('slot.takenOver', handover);
      return t.rich('slot.takenAfter', { ...handover, length: lengthOf(event.vacantMs) });
    }
    case 'slot.vacated':
      return t.rich(event.type, { who: party(event.holder), subject: subjectAt(urls.slots(path), path) });
    case 'standby.joined':
    case 'standby.left':
      return t.rich(event.type, { who: party(event.member), subject: subjectAt(urls.slots(path), path) });
    case 'instance.joined':
    case 'instance.left':
    case 'instance.up':
    case 'instance.down': {
      const { id, name } = event.service;
      return t.rich(event.type, { who: named(event.address), subject: subjectAt(urls.services(id), name) });
    }
    case 'lock.acquired':
    case 'lock.released':
      return t.rich(event.type, { who: party(event.holder), subject: subjectAt(urls.locks(path), path) });
    case 'lock.passed': {
      const subject = subjectAt(urls.locks(path), path);
      return t.rich(event.type, { who: party(event.holder), previous: party(event.previous), subject });
    }
    case 'config.created':
    case 'config.changed':
    case 'config.deleted':
      return <ConfigSentence path={path} event={event} />;
    case 'leader.changed':
    case 'quorum.regained':
      return t.rich(event.type, { who: named(event.leader ?? unnamed), link: linkTo(urls.ensemble()) });
    case 'quorum.lost':
      return t.rich(event.type, { link: linkTo(urls.ensemble()) });
    case 'server.down':
    case 'server.up':
      return t.rich(event.type, { subject: subjectAt(urls.ensemble(), event.address) });
    case 'pin.outgrown':
      return t.rich(event.type, { subject: node, limit: PIN_LIMITS.nodes });
    case 'gap':
      return until === null ? t('gap.open') : t(`gap.${event.reason}`, { length });
    case 'storm':
      return t.rich(event.type, { subject: node, count: event.count, length });
    default:
      return t.rich(event.type, { subject: node });
  }
}

const MAX_KEYS_SHOWN = 6;

function ConfigSentence({ path, event }: { path: string; event: Extract<ActivityEvent, { keys: string[] }> }) {
  const t = useTranslations('activity');
  const { type, release, keyCount } = event;
  const shown = event.keys.slice(0, MAX_KEYS_SHOWN);
  const keys = () => (
    <>
      <span className="font-mono text-xs">{shown.join(', ')}</span>
      {keyCount > shown.length && ` ${t('moreKeys', { count: keyCount - shown.length })}`}
    </>
  );
  const history = `${urls.config(path)}&tab=history&release=${release?.number}`;
  return t.rich(`events.${type}`, {
    who: release?.author ? named(release.author) : () => t('events.config.outsider'),
    subject: subjectAt(urls.config(path), nameOf(path)),
    release: () => release && t.rich('events.config.release', { number: release.number, link: linkTo(history) }),
    keys: () => keyCount > 0 && t.rich('events.config.keys', { keys }),
  });
}
