import type { Snippet } from '@/lib/model/snippet';

export function MarkedSnippet({ before, match, after }: Snippet) {
  return (
    <>
      {before}
      {match && <mark className="rounded-xs bg-accent-soft font-semibold text-accent">{match}</mark>}
      {after}
    </>
  );
}
