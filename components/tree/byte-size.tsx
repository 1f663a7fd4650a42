import { useTranslations } from 'use-intl';
import { useSize } from './use-size';

export function ByteSize({ bytes }: { bytes: number }) {
  const t = useTranslations('tree.size');
  return <span title={t('bytes', { size: bytes })}>{useSize()(bytes)}</span>;
}
