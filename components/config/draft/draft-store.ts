/**
 * This tab's drafts in this page's cluster, by the path of their file. Memory holds them while the user moves between
 * screens, and session storage through a reload or a visit to another cluster. That storage is the tab's own, so two
 * tabs never share a draft, and no secret outlives the tab.
 */

import { useMemo, useSyncExternalStore } from 'react';
import { useInstant } from '@/components/live';
import { createListeners } from '@/components/ui/listeners';
import { type ConfigDraft, draftSchema, isDraftDirty } from './config-draft';
import { draftStorageKey, listStoredDrafts, registerDraftsInMemory } from './draft-storage';

/** A large file takes too long to store at every key press. */
const STORE_DELAY_MS = 300;

interface DraftStoreState {
  byPath: ReadonlyMap<string, ConfigDraft>;
  /** The storage is full or forbidden, so these would not survive a reload. */
  unstored: ReadonlySet<string>;
  /** The storage has drafts of these that this version cannot read. */
  unreadable: ReadonlySet<string>;
}

const NO_DRAFTS: DraftStoreState = { byPath: new Map(), unstored: new Set(), unreadable: new Set() };

let drafts: DraftStoreState | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
const changedPaths = new Set<string>();
const listeners = createListeners();

registerDraftsInMemory({
  persist() {
    persistDrafts();
    const { byPath, unstored } = currentDrafts();
    return { hasDirty: [...byPath.values()].some(isDraftDirty), hasUnstored: unstored.size > 0 };
  },
  discard: () => update(NO_DRAFTS),
});

/** Renders only when the selected part changes, which for most parts is not at every key press. The past has no drafts. */
export function useDrafts<Part>(select: (drafts: DraftStoreState) => Part): Part {
  const isPast = useInstant() !== undefined;
  return useSyncExternalStore(
    listeners.subscribe,
    () => select(isPast ? NO_DRAFTS : currentDrafts()),
    () => select(NO_DRAFTS),
  );
}

export function useDirtyDraftPaths(): readonly string[] {
  // As text, which stays equal while the paths do.
  const paths = useDrafts(({ byPath }) =>
    JSON.stringify([...byPath].flatMap(([path, draft]) => (isDraftDirty(draft) ? path : []))),
  );
  return useMemo(() => JSON.parse(paths), [paths]);
}

export function currentDrafts(): DraftStoreState {
  drafts ??= loadDrafts();
  return drafts;
}

export function setDraft(path: string, draft: ConfigDraft | undefined): void {
  const byPath = new Map(currentDrafts().byPath);
  if (byPath.get(path) === draft) return;
  if (draft) byPath.set(path, draft);
  else byPath.delete(path);
  changedPaths.add(path);
  clearTimeout(timer);
  timer = setTimeout(persistDrafts, STORE_DELAY_MS);
  update({ byPath });
}

function persistDrafts(): void {
  const unstored = new Set(currentDrafts().unstored);
  for (const path of changedPaths) {
    const draft = currentDrafts().byPath.get(path);
    const isDirty = draft !== undefined && isDraftDirty(draft);
    unstored.delete(path);
    try {
      // Removed first, so that an older draft cannot come back if the new one does not fit.
      sessionStorage.removeItem(draftStorageKey(path));
      if (isDirty) sessionStorage.setItem(draftStorageKey(path), JSON.stringify(draft));
    } catch {
      if (isDirty) unstored.add(path);
    }
  }
  changedPaths.clear();
  update({ unstored });
}

function loadDrafts(): DraftStoreState {
  const byPath = new Map<string, ConfigDraft>();
  const unreadable = new Set<string>();
  for (const { key, path, isThisCluster, isThisVersion } of listStoredDrafts()) {
    if (!isThisCluster) continue;
    const draft = isThisVersion && readDraft(key);
    if (draft) byPath.set(path, draft);
    else unreadable.add(path);
  }
  return { ...NO_DRAFTS, byPath, unreadable };
}

function readDraft(key: string): ConfigDraft | undefined {
  try {
    return draftSchema.parse(JSON.parse(sessionStorage.getItem(key) ?? ''));
  } catch {
    return undefined;
  }
}

function update(change: Partial<DraftStoreState>): void {
  drafts = { ...currentDrafts(), ...change };
  listeners.notify();
}
