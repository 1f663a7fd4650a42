import { useTranslations } from 'use-intl';

export function ByteSize({ bytes }: { bytes: number }) {
  const t = useTranslations('ui.size');
  return <span title={t('bytes', { size: bytes })}>{useFormatBytes()(bytes)}</span>;
}

const KIB = 1024;
const MIB = KIB * KIB;
const GIB = KIB * MIB;

/** Formats a size in bytes, KiB, MiB or GiB. */
export function useFormatBytes(): (bytes: number) => string {
  const t = useTranslations('ui.size');
  return (bytes) => {
    if (bytes < KIB) return t('bytes', { size: bytes });
    if (bytes >= GIB) return t('gib', { size: bytes / GIB });
    return Math.round(bytes / KIB) < KIB ? t('kib', { size: bytes / KIB }) : t('mib', { size: bytes / MIB });
  };
}
