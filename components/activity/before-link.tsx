import { History } from 'lucide-react';
import { useTranslations } from 'use-intl';
import { useCluster } from '@/components/live';
import { TextLink } from '@/components/ui/link';
import { linkBeforeEntry, urls } from '@/components/ui/urls';
import type { ActivityEntry } from '@/lib/model/activity/entry';

/** Opens the entry's screen as it was just before the change. */
export function BeforeLink({ entry }: { entry: ActivityEntry }) {
  const t = useTranslations('activity.before');
  const href = useCluster().hasFiles && screenOf(entry);
  if (!href) return null;
  return (
    <TextLink
      href={linkBeforeEntry(href, entry)}
      title={t('hint')}
      className="flex h-5 shrink-0 items-center gap-1 text-xs"
    >
      <History className="size-3.5" />
      <span className="max-md:sr-only">{t('label')}</span>
    </TextLink>
  );
}

/** Undefined for an entry that tells of no change to a znode. */
function screenOf({ kind, path, event }: ActivityEntry): string | undefined {
  if (event.type === 'storm' || event.type === 'newer' || event.type === 'pin.outgrown') return undefined;
  if ('prefix' in event) return urls.slots(event.prefix);
  if ('service' in event) return urls.services(event.service.id);
  if ('system' in event) return urls.systems({ kind: event.system.kind, path });
  if (kind === 'lock') return urls.locks(path);
  if (kind === 'config') return urls.config(path);
  return kind === 'node' ? urls.tree(path) : undefined;
}
