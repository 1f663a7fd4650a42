'use client';

import { type ReactNode, useEffect } from 'react';
import { SHELL_MESSAGES } from '@/components/i18n/language-provider';
import { useConnections } from '@/components/live';
import { prefetchWhenIdle } from '@/components/ui/lazy-loading';
import { SCREENS } from './all-screens';
import { ClusterAccessGuard } from './cluster-access-guard';
import { loadPaletteBody } from './command-palette';
import { ConfirmSystemProvider, loadConfirmSystemDialog } from './confirm-system-provider';
import { OutageBanner } from './outage-banner';
import { ScreensContext } from './screens';
import { Sidebar } from './sidebar';
import { TopBar } from './top-bar';
import { MENU_LOADERS } from './top-bar-menus';

/** The page itself never scrolls. A screen gets a full-height flex column, and scrolls its own panes. */
export function AppShell({ children }: { children: ReactNode }) {
  return (
    <ScreensContext value={SCREENS}>
      <ClusterAccessGuard>
        <div className="flex h-dvh">
          <Sidebar />
          <div className="flex min-w-0 flex-1 flex-col">
            <TopBar />
            <main className="relative flex min-h-0 flex-1 flex-col overflow-auto rounded-tl-lg border-t border-l bg-surface">
              <OutageBanner />
              <ConfirmSystemProvider>{children}</ConfirmSystemProvider>
            </main>
          </div>
        </div>
        <ScreenPrefetcher />
      </ClusterAccessGuard>
    </ScreensContext>
  );
}

/** Fetches every screen, language, menu and dialog, so that they work in an outage. It tries again on a reconnect. */
function ScreenPrefetcher() {
  const isConnected = useConnections().dashboard.up;
  useEffect(() => {
    if (!isConnected) return;
    const loaders = [
      ...Object.values(SCREENS).flatMap(({ component, messages }) => [component, ...Object.values(messages)]),
      ...Object.values(SHELL_MESSAGES),
      ...Object.values(MENU_LOADERS),
      loadPaletteBody,
      loadConfirmSystemDialog,
    ];
    // The mark shows in the browser's profiler, and tests wait for it.
    void prefetchWhenIdle(loaders).then((isComplete) => isComplete && performance.mark('screens-prefetched'));
  }, [isConnected]);
  return null;
}
