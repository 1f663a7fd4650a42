import { FileQuestion, Lock } from 'lucide-react';
import { type ComponentProps, useState } from 'react';
import { useTranslations } from 'use-intl';
import { DeletedNode } from '@/components/history/node/deleted-node';
import { HistoryTab } from '@/components/history/node/history-tab';
import { useConnections, useDeniedReason, useInstant, useLive } from '@/components/live';
import { useRevealedNode } from '@/components/secrets/use-reveal';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { LiveView } from '@/components/ui/live-view';
import { useStableActions } from '@/components/ui/use-stable-actions';
import { isAncestorOfGrant, maySee } from '@/lib/model/access';
import { joinPath, parentOf } from '@/lib/model/paths';
import { withMasksAsDots } from '@/lib/model/secrets/mask-marker';
import type { NodeView, NodeViewWithPermissions } from '@/lib/model/tree/types';
import { AclDialog, type AclWithStat } from './acl/acl-dialog';
import { AclTab } from './acl/acl-tab';
import { useNodePermissions } from './acl-denied-notice';
import { AllowedSubtrees } from './allowed-subtrees';
import { CreateNodeDialog } from './create/create-node-dialog';
import { DataTab } from './data/data-tab';
import { bytesToSave } from './data/editable-data';
import { useNodeDraft } from './data/use-node-draft';
import { DeleteNodeDialog } from './delete-node-dialog';
import { EventsTab } from './events-tab';
import { NodeHeader } from './node-header';
import { NodeTabs, useNodeTab } from './node-tabs';
import { StatTab } from './stat-tab';
import { SystemNote } from './system-note';

interface NodePaneProps {
  path: string;
  /** Goes to another node without asking about a draft. */
  onMove: (path: string) => void;
}

export function NodePane(props: NodePaneProps) {
  const { cluster, dashboard } = useConnections();
  const rights = cluster?.rights;
  // Asking before the rights are known would put a refusal in the audit log.
  const isAwaitingRights = !rights && dashboard.up !== false;
  const isHiddenAncestor = rights && isAncestorOfGrant(rights, props.path) && !maySee(rights, props.path);
  const live = useLive('tree.node', isHiddenAncestor || isAwaitingRights ? undefined : { path: props.path });
  if (isHiddenAncestor) return <AllowedSubtrees rights={rights} path={props.path} />;
  return <LiveView live={live}>{(node) => <NodeDetails {...props} node={node} />}</LiveView>;
}

function NodeDetails({ path, node: live, onMove }: NodePaneProps & { node: NodeViewWithPermissions }) {
  const t = useTranslations('tree');
  const secrets = useRevealedNode(path, live);
  const { node } = secrets;
  const draft = useNodeDraft(path, node);
  const deniedReason = useDeniedReason()([path]);
  const permissions = useNodePermissions(live.refused);
  const tab = useNodeTab();
  const isPast = useInstant() !== undefined;
  const [creating, setCreating] = useState<Pick<ComponentProps<typeof CreateNodeDialog>, 'initialPath' | 'draft'>>();
  const [deleting, setDeleting] = useState<NodeView>();
  const [editingAcl, setEditingAcl] = useState<AclWithStat>();
  // The subtree is watched only once its events have been asked for, and then for as long as the node is selected.
  const [listening, setListening] = useState(false);
  if (tab === 'events' && !listening) setListening(true);

  const headerActions = useStableActions({
    onCreate: () => setCreating({ initialPath: joinPath(path, '') }),
    onDelete: () => setDeleting(node),
  });

  function saveAsNew() {
    const data = draft.value && bytesToSave(draft.value);
    if (data !== undefined) setCreating({ initialPath: path, draft: { data, acl: draft.lastAcl } });
  }

  function showCreated(created: string) {
    if (creating?.draft) draft.discard();
    if (creating?.draft || !draft.dirty) onMove(created);
  }

  const shownPath = withMasksAsDots(path);
  const { stat, acl } = node.state === 'missing' ? { stat: null, acl: null } : node;
  const access = acl && stat ? { acl, stat } : undefined;
  const createButton = !isPast && (
    <Button disabledReason={deniedReason} onClick={() => setCreating({ initialPath: path })}>
      {t('node.createThis')}
    </Button>
  );
  const unreadable =
    node.state === 'missing' ? (
      <EmptyState
        icon={FileQuestion}
        title={t('node.missing', { path: shownPath })}
        description={t(isPast ? 'node.missingInPast' : 'node.missingHint')}
        action={createButton}
      />
    ) : (
      <EmptyState
        icon={Lock}
        title={t('node.denied')}
        description={t(isPast ? 'node.deniedInPast' : 'node.deniedHint', { path: shownPath })}
      />
    );

  return (
    <>
      <NodeHeader
        path={path}
        state={node.state}
        hasStat={stat !== null}
        hasChildren={!!stat?.numChildren}
        ephemeralOwner={stat?.ephemeralOwner ?? null}
        aclDeniedReason={permissions.deniedReason('create')}
        {...headerActions}
      />
      {node.state !== 'missing' && <SystemNote path={path} />}
      <NodeTabs
        isDirty={draft.dirty}
        panels={{
          data: draft.value ? (
            <DataTab {...{ path, draft, secrets, permissions }} value={draft.value} onSaveAsNew={saveAsNew} />
          ) : node.state === 'missing' ? (
            <DeletedNode path={path} action={createButton} otherwise={unreadable} />
          ) : (
            unreadable
          ),
          stat: stat ? <StatTab stat={stat} /> : unreadable,
          acl: access ? (
            <AclTab path={path} acl={access.acl} permissions={permissions} onEdit={() => setEditingAcl(access)} />
          ) : (
            unreadable
          ),
          events: listening && <EventsTab path={path} isUnreadable={node.state === 'denied'} />,
          history: <HistoryTab path={path} />,
        }}
      />
      {editingAcl && (
        <AclDialog path={path} initial={editingAcl} live={access} onClose={() => setEditingAcl(undefined)} />
      )}
      {creating && <CreateNodeDialog {...creating} onClose={() => setCreating(undefined)} onCreated={showCreated} />}
      {deleting && deleting.state !== 'missing' && (
        <DeleteNodeDialog
          path={path}
          node={deleting}
          hasDraft={draft.dirty}
          onClose={() => setDeleting(undefined)}
          onDeleted={() => onMove(parentOf(path))}
        />
      )}
    </>
  );
}
