import { createContext, type ReactNode, use } from 'react';
import type { LogPosition } from '@/lib/model/history';
import type { HexId } from '@/lib/model/znode';

/** The transaction after which the page shows the tree. Undefined in the present. Every call made below it carries it. */
export const InstantContext = createContext<LogPosition | undefined>(undefined);

/** The zxid of the past instant that is shown here, or undefined in the present. */
export function useInstant(): HexId | undefined {
  return use(InstantContext)?.zxid;
}

/** For a part of a screen that only the present has, such as a button that asks the servers. */
export function OnlyInPresent({ children }: { children: ReactNode }) {
  return useInstant() ? null : children;
}

/** For a part of a past screen that reads or writes the live tree, such as a restore. */
export function InPresent({ children }: { children: ReactNode }) {
  return <InstantContext value={undefined}>{children}</InstantContext>;
}
