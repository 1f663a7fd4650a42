import { useMutation } from '@tanstack/react-query';
import { use } from 'react';
import { failure, type Outcome } from '@/lib/model/outcome';
import type { CommandInput, CommandName, CommandOutput } from '@/server/actions/use-case-types';
import { sendCall } from './call-api';
import { ConfirmSystemContext } from './confirm-system';
import { useInstant } from './instant';
import { useDashboardClient } from './live-provider';
import { useConnections, useLostConnection } from './use-connections';

/** The same as `bodySizeLimit` in next.config.js. Next drops a larger request, which would look like a lost reply. */
export const MAX_BODY_MIB = 8;
/** Room for what the action's encoding adds around the input. */
const ENVELOPE_BYTES = 16 * 1024;

/** A write, as a mutation whose result is an outcome. It never throws. */
export function useCommand<Name extends CommandName>(name: Name, { needsZooKeeper = true } = {}) {
  const { perform } = useDashboardClient();
  const lostConnection = useLostConnection();
  const { dashboard } = useConnections();
  const connectionError = needsZooKeeper || dashboard.up === false ? lostConnection?.error : undefined;
  const at = useInstant();
  const confirmSystem = use(ConfirmSystemContext);

  /** A change to a running system is refused at first, and sent again once the user has typed that system's name. */
  async function send(input: CommandInput<Name>, confirmedSystems: string[]): Promise<Outcome<CommandOutput<Name>>> {
    const outcome = await sendCall({ name, at, confirmedSystems }, (query) => perform<Name>(query, input)).catch(() =>
      failure({ code: 'NO_REPLY', details: {} }),
    );
    if (outcome.status === 'ok' || outcome.error.code !== 'SYSTEM_IS_RUNNING') return outcome;
    const [system, path] = [String(outcome.error.details.system), String(outcome.error.details.path)];
    return (await confirmSystem({ system, path })) ? send(input, [...confirmedSystems, system]) : outcome;
  }

  return useMutation({
    async mutationFn(input: CommandInput<Name>): Promise<Outcome<CommandOutput<Name>>> {
      // Not sending it lets us say for certain that nothing was written.
      if (connectionError) return failure(connectionError);
      if (bodySize(input) > MAX_BODY_MIB * 2 ** 20)
        return failure({ code: 'COMMAND_TOO_LARGE', details: { limit: MAX_BODY_MIB } });
      return send(input, []);
    },
  });
}

/** React sends JSON, with bytes beside it, `undefined` spelled out, and a leading `$` doubled. */
function bodySize(input: unknown): number {
  let size = ENVELOPE_BYTES;
  const json = JSON.stringify(input, (_, value: unknown) => {
    if (value === undefined) return '$undefined';
    if (typeof value === 'string' && value.startsWith('$')) size += 1;
    if (!(value instanceof Uint8Array)) return value;
    size += value.byteLength;
    return null;
  });
  return size + new Blob([json]).size;
}
