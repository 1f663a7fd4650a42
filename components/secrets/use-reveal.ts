import { useState } from 'react';
import { useDeniedReason, useIsSignedIn, useRunQuery } from '@/components/live';
import { useToast } from '@/components/ui/toast';
import type { ConfigEntry } from '@/lib/model/config/document';
import type { Outcome } from '@/lib/model/outcome';
import { documentTexts, mapDocumentTexts } from '@/lib/model/secrets/document-texts';
import { hasMask } from '@/lib/model/secrets/mask-marker';
import type { NodeView } from '@/lib/model/tree/types';

export interface RevealControl<Value> {
  value: Value | undefined;
  pending: boolean;
  /** Why this user may not see the secrets. */
  deniedReason: string | undefined;
  show(): Promise<void>;
  hide(): void;
}

/** Secrets, fetched on request. They stay out of the query cache and are dropped when the component unmounts or the session ends. */
export function useReveal<Value>(path: string, fetch: () => Promise<Outcome<Value>>): RevealControl<Value> {
  const toast = useToast();
  const deniedReason = useDeniedReason()([path], { writes: false });
  const [value, setValue] = useState<Value>();
  const [pending, setPending] = useState(false);
  const isSignedIn = useIsSignedIn();
  if (!isSignedIn && value !== undefined) setValue(undefined);
  async function show() {
    setPending(true);
    const outcome = await fetch();
    setPending(false);
    if (outcome.status === 'ok') setValue(outcome.value);
    else toast.error(outcome.error);
  }
  return { value, pending, deniedReason, show, hide: () => setValue(undefined) };
}

export type NodeSecrets = ReturnType<typeof useRevealedNode>;

/** A node with its real data, once that is asked for and for as long as nobody writes it. */
export function useRevealedNode(path: string, live: NodeView) {
  const runQuery = useRunQuery();
  const reveal = useReveal(path, () => runQuery('tree.reveal', { path }));
  const { value } = reveal;
  const hasSecret = live.state === 'found' && live.masked === true;
  const isRevealed = hasSecret && value?.mzxid === live.stat.mzxid;
  const node: NodeView = isRevealed ? { ...live, data: value.data, decoded: value.decoded, masked: undefined } : live;
  return { node, reveal, hasSecret, isRevealed };
}

/**
 * A row as it is shown, with the secrets that the user has asked for. The draft keeps the markers: only a text that is
 * edited or renamed enters it, and one that is changed back becomes its marker again. A secret that changes is masked anew.
 */
export function useRevealedRow(path: string, row: ConfigEntry, original: ConfigEntry | undefined) {
  const runQuery = useRunQuery();
  const reveal = useReveal(path, () => runQuery('config.revealKey', { path, key: original?.key ?? row.key }));
  const [masked, real] = reveal.value
    ? [documentTexts(reveal.value.masked), documentTexts(reveal.value.real)]
    : [[], []];
  const toReal = (text: string) => real[masked.indexOf(text)] ?? text;
  const toMasked = (text: string) => masked[real.indexOf(text)] ?? text;

  const stored = original ? documentTexts({ entries: [original] }).filter(hasMask) : [];
  const [shown = row] = mapDocumentTexts({ entries: [row] }, ({ value }) => toReal(value), toReal).entries;
  return {
    ...reveal,
    shown,
    toMasked,
    hasSecret: stored.length > 0,
    isRevealed: stored.some((text) => masked.includes(text)),
  };
}
