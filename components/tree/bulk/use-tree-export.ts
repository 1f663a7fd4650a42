import { useEffect, useState } from 'react';
import { openDownload, useInstant } from '@/components/live';
import type { ErrorInfo } from '@/lib/model/errors';
import { ExportTally } from '@/lib/model/tree/export';

type ExportName = 'tree.export' | 'tree.exportUnmasked';

interface ExportState {
  tally: ExportTally;
  /** Once all of it has arrived. */
  file?: Blob;
  error?: ErrorInfo;
}

/** Downloads an export while it is mounted, and counts its lines on the way. Saving it is left to the user. */
export function useTreeExport(paths: string[], name: ExportName): ExportState {
  const [state, setState] = useState<ExportState>({ tally: new ExportTally() });
  const at = useInstant();
  useEffect(() => {
    const stop = new AbortController();
    const tally = new ExportTally();
    const report = (more?: Partial<ExportState>) => stop.signal.aborted || setState({ tally, ...more });
    report();
    downloadExport(openDownload(name, { paths }, stop.signal, at), tally, report).then(report, () =>
      report({ error: { code: 'DOWNLOAD_BROKEN', details: {} } }),
    );
    return () => stop.abort();
  }, [paths, name, at]);
  return state;
}

async function downloadExport(opening: ReturnType<typeof openDownload>, tally: ExportTally, onProgress: () => void) {
  const opened = await opening;
  if (opened.status !== 'ok') return { error: opened.error };
  const decoder = new TextDecoder();
  const parts: Blob[] = [];
  let rest = '';
  let hasEnded = false;
  const reader = opened.value.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    parts.push(new Blob([next.value]));
    const lines = (rest + decoder.decode(next.value, { stream: true })).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines.map((text) => JSON.parse(text))) {
      if ('path' in line) tally.add(line);
      hasEnded = 'end' in line;
    }
    onProgress();
  }
  // A proxy may end a broken response cleanly.
  if (!hasEnded) throw new Error('no end line');
  return { file: new Blob(parts) };
}
