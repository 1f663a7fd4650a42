import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';

const GROWTH = 4;

interface ShowMoreProps {
  total: number;
  limit: number;
  onChange: (limit: number) => void;
}

/** The last item of a list that shows only its first `limit`. */
export function ShowMore({ total, limit, onChange }: ShowMoreProps) {
  const t = useTranslations('config.diff');
  if (total <= limit) return null;
  return (
    <li className="p-2 text-center">
      <Button size="sm" onClick={() => onChange(limit * GROWTH)}>
        {t('more', { count: total - limit })}
      </Button>
    </li>
  );
}
