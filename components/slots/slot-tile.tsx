'use client';

import clsx from 'clsx';
import { ArrowRightLeft, Power, TriangleAlert } from 'lucide-react';
import { memo, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useClientName } from '@/components/activity/client-link';
import { findVacancyEntry, noticedAt } from '@/components/activity/problem-start';
import { useCommand, useConnections, useDeniedReason, useLive, useSessionAddress } from '@/components/live';
import { Badge, StateDot } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { useChangeHighlight } from '@/components/ui/change-highlight';
import { Copyable } from '@/components/ui/copyable';
import { Link, TextLink } from '@/components/ui/link';
import { useSessionUrl } from '@/components/ui/session-link';
import { ElapsedTime } from '@/components/ui/time';
import { useToast } from '@/components/ui/toast';
import { urls } from '@/components/ui/urls';
import { useNow } from '@/components/ui/use-now';
import { describeHostAndPid } from '@/lib/model/client-identity';
import { type HeldSlot, isLibraryHolder, type Slot, type SlotHolder, slotFolderOf } from '@/lib/model/slots';
import { nameOfMember } from './member-name';

const STATE_CLASSES = {
  held: 'bg-raised shadow-xs',
  vacant: 'border-danger border-dashed bg-danger-soft',
  persistent: 'border-danger bg-danger-soft',
  unreadable: 'bg-canvas',
};

interface SlotTileProps {
  prefix: string;
  isBeyondCount: boolean;
  slot: Slot;
  onHandOver: (slot: HeldSlot) => void;
}

export const SlotTile = memo(function SlotTile({ prefix, isBeyondCount, slot, onHandOver }: SlotTileProps) {
  const t = useTranslations('slots');
  const { cluster } = useConnections();
  const holder = slot.state === 'held' ? slot.holder : undefined;
  const clientName = useClientName();
  const history = useLive('activity.slots', slot.state === 'vacant' ? { prefix } : undefined).data;
  const vacancy = history && findVacancyEntry(slot.path, history.entries);
  // A holder that cannot be asked is evicted.
  const deniedReason = useDeniedReason()([slot.path], {
    role: holder && !isLibraryHolder(holder) ? 'admin' : 'editor',
  });
  const highlightRef = useChangeHighlight<HTMLElement>(holder?.token);
  const title = t('slot', { index: slot.index });
  return (
    <article
      // The highlight would hide the red of a vacant slot.
      ref={holder && highlightRef}
      aria-label={title}
      className={clsx('flex min-h-38 flex-col rounded-lg border p-3', STATE_CLASSES[slot.state])}
    >
      <div className="mb-2 flex h-5 items-center gap-2 text-xs">
        <Link
          href={urls.tree(slot.state === 'vacant' ? slotFolderOf(prefix) : slot.path)}
          title={slot.path}
          className="whitespace-nowrap font-medium hover:text-accent hover:underline"
        >
          {title}
        </Link>
        {/* The button stays mounted while the slot is briefly vacant in a handover, so that it keeps the focus. */}
        <Button
          size="sm"
          variant="ghost"
          icon={ArrowRightLeft}
          className="-mr-1.5 ml-auto"
          disabled={!holder || holder.handingOver}
          disabledReason={deniedReason}
          onClick={() => slot.state === 'held' && onHandOver(slot)}
        >
          {t('handover.action')}
        </Button>
      </div>
      {slot.state === 'held' ? <HolderDetails holder={slot.holder} /> : <NoHolderDetails state={slot.state} />}
      <p aria-live="polite" className="my-1 flex min-h-5 flex-wrap items-center gap-1.5 text-xs">
        {isBeyondCount && <Badge tone="warn">{t('beyondCount')}</Badge>}
        {holder?.handingOver && <Badge tone="warn">{t('handover.underWay')}</Badge>}
        <TakeoverNote holder={holder} />
        {vacancy && <span className="wrap-anywhere">{t('lastHeld', { name: clientName(vacancy.event.holder) })}</span>}
      </p>
      <div className="mt-auto flex min-h-6 flex-wrap items-center gap-x-2 gap-y-1 text-xs">
        {holder && (
          <StateDot tone="ok">
            <span>{t.rich('heldFor', { duration: () => <ElapsedTime since={holder.since} /> })}</span>
          </StateDot>
        )}
        {vacancy && (
          <StateDot tone="danger">
            <span>
              {t.rich(vacancy.until ? 'vacantForAtLeast' : 'vacantFor', {
                duration: () => <ElapsedTime since={noticedAt(vacancy)} />,
              })}
            </span>
          </StateDot>
        )}
        {cluster?.demo?.slotPrefix === prefix && <StopHolderButton path={slot.path} holder={holder} />}
      </div>
    </article>
  );
});

function HolderDetails({ holder: { identity, session } }: { holder: SlotHolder }) {
  const t = useTranslations('slots');
  const sessionUrl = useSessionUrl();
  const address = useSessionAddress(identity ? undefined : session);
  const name = identity ? nameOfMember({ identity, session }) : address;
  const hostAndPid = describeHostAndPid(identity);
  return (
    <>
      {name ? (
        <Copyable text={name} className="font-semibold text-base">
          <span className="wrap-anywhere whitespace-normal">{name}</span>
        </Copyable>
      ) : (
        <p className="text-base text-muted">{t('noIdentity')}</p>
      )}
      {hostAndPid && <p className="wrap-anywhere font-mono text-muted text-xs">{hostAndPid}</p>}
      <TextLink href={sessionUrl(session)} className="max-w-full self-start truncate font-mono text-xs">
        {session}
      </TextLink>
    </>
  );
}

function NoHolderDetails({ state }: { state: Exclude<Slot['state'], 'held'> }) {
  const t = useTranslations('slots');
  return (
    <>
      <p
        className={clsx(
          'flex items-center gap-1.5 font-semibold text-base',
          state === 'unreadable' ? 'text-warn' : 'text-danger',
        )}
      >
        <TriangleAlert />
        {t(`state.${state}`)}
      </p>
      <p className="text-xs">{t(`explanation.${state}`)}</p>
    </>
  );
}

const SHOWN_MS = 20_000;

/** “Took over from …”, for a while after this page saw the slot change hands. */
function TakeoverNote({ holder }: { holder: SlotHolder | undefined }) {
  const previous = usePreviousHolder(holder);
  if (!previous || !holder || holder.handingOver) return null;
  const name = nameOfMember(previous);
  return name !== nameOfMember(holder) && <TookOver from={name} at={holder.since} />;
}

function usePreviousHolder(holder: SlotHolder | undefined): SlotHolder | undefined {
  const [seen, setSeen] = useState<{ present?: SlotHolder; previous?: SlotHolder }>({ present: holder });
  if (seen.present?.token !== holder?.token) setSeen({ present: holder, previous: seen.present ?? seen.previous });
  return seen.previous;
}

function TookOver({ from, at }: { from: string; at: number }) {
  const t = useTranslations('slots');
  if (useNow() - at > SHOWN_MS) return null;
  return (
    <span className="flex min-w-0 items-center gap-1.5 font-medium text-accent">
      <ArrowRightLeft className="size-3.5" />
      <span title={from} className="truncate">
        {t('tookOver', { name: from })}
      </span>
    </span>
  );
}

/** Only in the demo, whose workers are the dashboard's own. */
function StopHolderButton({ path, holder }: { path: string; holder: SlotHolder | undefined }) {
  const t = useTranslations('slots');
  const toast = useToast();
  const stop = useCommand('demo.stopHolder');
  const deniedReason = useDeniedReason()([path]);

  async function stopHolder(holder: SlotHolder) {
    const outcome = await stop.mutateAsync({ path, token: holder.token });
    if (outcome.status === 'ok') toast.success(t('stopped', { name: nameOfMember(holder) }));
    else toast.error(outcome.error);
  }

  return (
    <Button
      size="sm"
      icon={Power}
      className="ml-auto"
      disabled={!holder}
      disabledReason={deniedReason}
      pending={stop.isPending}
      onClick={() => holder && stopHolder(holder)}
    >
      {t('stop')}
    </Button>
  );
}
