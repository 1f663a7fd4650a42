'use client';

import clsx from 'clsx';
import { CircleAlert, CircleCheck, CircleHelp, LoaderCircle, type LucideIcon, Unplug } from 'lucide-react';
import { useState } from 'react';
import { useTranslations } from 'use-intl';
import { type Tone, toneTint } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { FindingRow } from './finding-row';
import { type Problems, useProblems } from './use-problems';
import type { Views } from './use-views';

const MOST_AT_FIRST = 8;

export function Verdict({ views }: { views: Views }) {
  const { findings, knowledge } = useProblems(views);
  const t = useTranslations('overview.verdict');
  const [showAll, setShowAll] = useState(false);
  const shown = showAll ? findings : findings.slice(0, MOST_AT_FIRST);
  return (
    <section className="overflow-hidden rounded-lg border">
      <div aria-live="polite">
        <Headline findings={findings} knowledge={knowledge} />
      </div>
      <ul>
        {shown.map((finding, index) => (
          <FindingRow
            key={`${finding.kind} ${finding.subject}`}
            finding={finding}
            withAdvice={finding.kind !== shown[index - 1]?.kind}
          />
        ))}
      </ul>
      {shown.length < findings.length && (
        <div className="border-t p-1.5">
          <Button variant="ghost" size="sm" onClick={() => setShowAll(true)}>
            {t('more', { count: findings.length })}
          </Button>
        </div>
      )}
    </section>
  );
}

function Headline({ findings, knowledge }: Problems) {
  const t = useTranslations('overview.verdict');
  const [worst] = findings;
  if (knowledge === 'noZooKeeper') {
    const title = t(worst?.kind === 'noQuorum' ? 'noQuorum' : 'unreachable');
    return <Statement tone="danger" icon={Unplug} title={title} detail={t('cutOffDetail')} />;
  }
  if (knowledge === 'noDashboard')
    return <Statement tone="warn" icon={CircleHelp} title={t('unknown')} detail={t('unknownDetail')} />;
  if (worst)
    return <Statement tone={worst.tone} icon={CircleAlert} title={t('problems', { count: findings.length })} />;
  if (knowledge === 'loading') return <Statement tone="neutral" icon={LoaderCircle} title={t('checking')} />;
  return <Statement tone="ok" icon={CircleCheck} title={t('well')} detail={t('wellDetail')} />;
}

function Statement({
  tone,
  icon: Icon,
  title,
  detail,
}: {
  tone: Tone;
  icon: LucideIcon;
  title: string;
  detail?: string;
}) {
  return (
    <div className="flex items-center gap-3 p-3">
      <span className={clsx('rounded-full p-1.5', toneTint[tone])}>
        <Icon className="size-5" />
      </span>
      <div className="flex flex-wrap items-baseline gap-x-3">
        <h2 className="font-semibold text-base">{title}</h2>
        {detail && <p className="text-muted">{detail}</p>}
      </div>
    </div>
  );
}
