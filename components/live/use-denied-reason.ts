import { useDescribeError } from '@/components/i18n/use-describe-error';
import { accessError, type RequiredAccess } from '@/lib/model/access';
import { useCluster } from './cluster-provider';
import { useInstant } from './instant';
import { useConnections } from './use-connections';

/**
 * Returns a function that says why the user may not write `paths`, or undefined if they may, for a control's
 * `disabledReason`. It checks for the editor role unless `required` says otherwise. It only explains; the server decides.
 */
export function useDeniedReason(): (
  paths: readonly string[],
  required?: Partial<Omit<RequiredAccess, 'paths'>>,
) => string | undefined {
  const rights = useConnections().cluster?.rights;
  const describe = useDescribeError();
  const isPast = useInstant() !== undefined;
  const { hasServers } = useCluster();
  return (paths, required) => {
    if ((isPast || !hasServers) && required?.writes !== false)
      return describe({ code: hasServers ? 'ONLY_IN_PRESENT' : 'NEEDS_SERVER', details: { variant: 'readOnly' } });
    const error = rights && accessError(rights, { role: 'editor', writes: true, ...required, paths });
    return error && describe(error);
  };
}
