import clsx from 'clsx';
import { ChevronRight, FileX } from 'lucide-react';
import { useTranslations } from 'use-intl';
import { useLive } from '@/components/live';
import { matches } from '@/components/ui/filter-input';
import { Link } from '@/components/ui/link';
import type { DeletedFile } from '@/lib/model/config/release';
import { useFileUrl } from '../files/file-url';
import { FileLink } from './file-link';

/** The files that can be restored, folded away under the others. */
export function DeletedFiles({ filter = '', selected }: { filter?: string; selected?: string | undefined }) {
  const t = useTranslations('configHistory');
  const files = useLive('config.deleted', {}).data?.filter(({ name }) => matches(filter, name)) ?? [];
  if (files.length === 0) return null;
  return (
    <details open={filter !== '' || files.some(({ path }) => path === selected)} className="group text-left">
      <summary className="flex h-7.5 cursor-pointer items-center gap-2 rounded-md px-2 text-muted text-xs -outline-offset-2 hover:bg-hover">
        <ChevronRight className="size-3.5 group-open:rotate-90" />
        {t('deleted')}
        <span className="ml-auto tabular-nums">{files.length}</span>
      </summary>
      <ul className="flex flex-col gap-px">
        {files.map((file) => (
          <DeletedRow key={file.path} file={file} selected={file.path === selected} />
        ))}
      </ul>
    </details>
  );
}

function DeletedRow({ file: { name, path, renamedTo }, selected }: { file: DeletedFile; selected: boolean }) {
  const t = useTranslations('configHistory');
  const urlOf = useFileUrl();
  return (
    <li>
      <Link
        href={urlOf(path)}
        title={path}
        aria-current={selected ? 'page' : undefined}
        className={clsx(
          'flex h-7.5 items-center gap-2 rounded-md px-2 -outline-offset-2',
          selected ? 'bg-accent-soft' : 'text-muted hover:bg-hover',
        )}
      >
        <FileX className="size-3.5" />
        <span className="truncate font-mono text-xs">{name}</span>
      </Link>
      {renamedTo !== undefined && (
        <p className="truncate py-1 pr-2 pl-7.5 text-muted text-xs">
          {t.rich('origin.deleted', { file: () => <FileLink beside={path} name={renamedTo} /> })}
        </p>
      )}
    </li>
  );
}
