import { useState } from 'react';
import { useTranslations } from 'use-intl';
import { ScanStatus } from '../search/scan-status';
import { newRun, useScan } from '../search/use-scan';
import { useSize } from '../use-size';
import { LimitTable } from './limit-table';
import { SubtreeTable } from './subtree-table';

interface UsageViewProps {
  path: string;
  onSelect: (path: string) => void;
}

/** One run serves every path, so coming back up finds the count that the dashboard has kept. */
export function UsageView(props: UsageViewProps) {
  const [run, setRun] = useState(newRun);
  return <Report key={run + props.path} {...props} run={run} onRestart={() => setRun(newRun())} />;
}

function Report({ path, run, onSelect, onRestart }: UsageViewProps & { run: string; onRestart(): void }) {
  const t = useTranslations('treeUsage');
  const size = useSize();
  const scan = useScan('tree.usage', { path, run });
  const usage = scan.result;
  return (
    <>
      <ScanStatus scan={scan} summary={usage && t('summary', { size: size(usage.bytes) })} onRestart={onRestart} />
      {usage && (
        <div className="flex min-h-0 flex-1 flex-col gap-4 overflow-y-auto pb-4">
          <LimitTable usage={usage} complete={scan.phase === 'done'} />
          <SubtreeTable usage={usage} onDrill={onSelect} />
        </div>
      )}
    </>
  );
}
