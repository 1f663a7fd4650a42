import { useLayoutEffect, useMemo, useState } from 'react';
import { useDeniedReason, useInstant } from '@/components/live';
import { useStableActions } from '@/components/ui/use-stable-actions';
import type { ConfigDocument, ConfigFile, UnreadableKey } from '@/lib/model/config/document';
import { nameOf } from '@/lib/model/paths';
import { type ConfigDraft, createDraft, draftToDocument, isDraftDirty } from './config-draft';
import { currentDrafts, setDraft, useDrafts } from './draft-store';
import { draftAfterFileChange, isDraftOutdated, mergeDraft } from './rebase-draft';
import { validateDraftKeys } from './validate-keys';

/** A file's content and revision. Both are null while it does not exist. */
export interface PublishedFile {
  document: ConfigDocument | null;
  revision: string | null;
}

export type ConfigEditor = ReturnType<typeof useConfigEditor>;

const NO_KEYS: readonly UnreadableKey[] = [];

/** One file and this tab's draft of it. Until the first edit the draft is the file itself, and follows it. */
export function useConfigEditor(path: string, file: ConfigFile | null) {
  const [published, showSaved] = usePublishedFile(file);
  const pristine = useMemo(() => createDraft(published.document), [published]);
  const edited = useDrafts(({ byPath }) => byPath.get(path));
  const draft = edited ?? pristine;
  const opaque = file?.opaque ?? NO_KEYS;
  const deniedReason = useDeniedReason()([path]);

  const isPast = useInstant() !== undefined;

  const status = useMemo(() => {
    const document = draftToDocument(draft);
    const keyErrors = validateDraftKeys(draft, opaque);
    const hasSyntaxError = draft.typed?.isBroken === true;
    const isOutdated = isDraftOutdated(draft, published.document);
    const conflicts = isOutdated ? mergeDraft(draft, published.document).conflicts : [];
    return {
      document,
      keyErrors,
      hasSyntaxError,
      isOutdated,
      conflicts,
      hasErrors: hasSyntaxError || keyErrors.size > 0,
    };
  }, [draft, published, opaque]);
  const dirty = useMemo(() => edited !== undefined && isDraftDirty(edited), [edited]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a draft whose work was undone follows the file again
  useLayoutEffect(() => {
    const latest = currentDrafts().byPath.get(path);
    if (latest && !isPast) setDraft(path, draftAfterFileChange(latest, published.document));
  }, [path, published, dirty]);

  // Every row receives `edit`, so its identity must not change when the file does.
  const { edit } = useStableActions({
    edit: (change: (draft: ConfigDraft) => ConfigDraft) =>
      isPast ? undefined : setDraft(path, change(currentDrafts().byPath.get(path) ?? pristine)),
  });

  return {
    path,
    name: nameOf(path),
    file,
    published,
    opaque,
    draft,
    dirty,
    /** Why this user cannot change the file. */
    deniedReason,
    ...status,
    edit,
    discard: () => setDraft(path, undefined),
    /**
     * Called after `sent` was saved over `revision`. If that changed nothing, no live update will come to mask what was
     * typed.
     */
    markPublished(sent: ConfigDraft, revision: string | null, isChange: boolean) {
      if (isChange) showSaved({ document: draftToDocument(sent), revision });
      if (currentDrafts().byPath.get(path) === sent) setDraft(path, undefined);
    },
  };
}

/** A save's reply can arrive before its live update. Until the update comes, the saved content is shown. */
function usePublishedFile(file: ConfigFile | null) {
  const live = useMemo<PublishedFile>(
    () => ({ document: file && { entries: file.entries, footer: file.footer }, revision: file?.revision ?? null }),
    [file],
  );
  const [saved, setSaved] = useState<PublishedFile>();
  if (saved && saved.revision !== live.revision) setSaved(undefined);
  return [saved ?? live, setSaved] as const;
}
