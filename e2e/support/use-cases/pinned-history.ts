/** A console that keeps the values of pinned subtrees, with the calls that the History tab makes. */
import { expect, onTestFinished } from 'vitest';
import { FULL_ACCESS } from '@/lib/model/access';
import type { OpenedPinnedChange, PinnedNodeHistory } from '@/lib/model/activity/pin-history';
import type { ShownVersion } from '@/lib/model/version-pair';
import type { User } from '@/server/console/define-use-case';
import { openTestConsole } from './test-console';

export const DANA: User = { name: 'dana', grants: FULL_ACCESS };

export const until = <Value>(read: () => Value) => expect.poll(read, { timeout: 60_000 });

export async function openPinningConsole(hosts: string, dataDir: string) {
  const opened = await openTestConsole(hosts, {}, dataDir);
  onTestFinished(() => opened.close());

  async function call<Value>(name: string, input: unknown, user = DANA): Promise<Value> {
    const outcome = await opened.call(user, name, input);
    if (outcome.status !== 'ok') throw outcome.error;
    return outcome.value as Value;
  }
  const historyOf = (path: string) => call<PinnedNodeHistory>('pinHistory.node', { path });
  /** Oldest first. */
  const changesOf = async (path: string) => (await historyOf(path)).changes.toReversed();

  /** `index` is as for `Array.at`, among a node's changes from the oldest. */
  async function idOf(path: string, index = -1) {
    const { pin, changes } = await historyOf(path);
    return { path, history: pin?.history?.id, id: changes.toReversed().at(index)?.id };
  }
  const open = async (path: string, index?: number, user?: User) =>
    call<OpenedPinnedChange>('pinHistory.change', await idOf(path, index), user);

  return {
    ...{ close: opened.close, call, historyOf, changesOf, idOf, open },
    pin: (path: string) => call('activity.pin', { path, keepValues: true }),
    /** Waits until a node's changes are of these types. */
    waitFor: (path: string, ...types: string[]) =>
      until(async () => (await changesOf(path)).map(({ type }) => type)).toEqual(types),
    /** The text before and after a change, or else why there is none. */
    async diffOf(path: string, index?: number, user?: User) {
      const { before, after } = (await open(path, index, user)).versions;
      return [before, after].map(textOf);
    },
  };
}

function textOf(version: ShownVersion): string | null {
  return version.state === 'found' ? version.data && Buffer.from(version.data).toString() : `(${version.state})`;
}
