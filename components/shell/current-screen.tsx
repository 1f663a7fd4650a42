'use client';

import { useQuery } from '@tanstack/react-query';
import { CloudOff } from 'lucide-react';
import type { ComponentType } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { ScreenMessagesProvider } from '@/components/i18n/language-provider';
import type { ScreenMessages } from '@/components/i18n/messages';
import { useCluster, useConnections } from '@/components/live';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { load, setLoaded, useLoaded } from '@/components/ui/lazy-loading';
import { Loading } from '@/components/ui/live-view';
import { PageHeader } from '@/components/ui/page-header';
import type { Language } from '@/lib/model/language';
import { NeedsServerScreen, NotFoundScreen } from './error-screens';
import { type Screen, type ScreenName, useCurrentScreen, useScreens } from './screens';

/** The screen of the URL that the server rendered, whose code and messages came with the HTML. */
interface InitialScreen {
  name: ScreenName;
  component: ComponentType;
  language: Language;
  messages: ScreenMessages;
}

/**
 * Every route shows this, so that moving between screens needs no server. If the router fetched each screen, a click
 * while the dashboard is down would end on the browser's error page, and lose the last known state.
 */
export function CurrentScreen({ initial }: { initial?: InitialScreen }) {
  const screenNamed = useScreens();
  if (initial) {
    const { component, messages } = screenNamed(initial.name);
    setLoaded(component, initial.component);
    setLoaded(messages[initial.language], initial.messages);
  }
  const screen = useCurrentScreen();
  if (!useCluster().hasServers && screen?.needsServer) return <NeedsServerScreen screen={screen} />;
  return screen ? <LazyScreen key={screen.path} screen={screen} /> : <NotFoundScreen />;
}

function LazyScreen({ screen }: { screen: Screen }) {
  const Component = useLoaded(screen.component);
  const messages = useLoaded(screen.messages[useLocale()]);
  if (!Component || !messages) return <ScreenLoader screen={screen} />;
  return (
    <ScreenMessagesProvider messages={messages}>
      <Component />
    </ScreenMessagesProvider>
  );
}

/** Stands in for a screen that has not been prefetched, and keeps trying to load it. */
function ScreenLoader({ screen }: { screen: Screen }) {
  const t = useTranslations('shell');
  const language = useLocale();
  const isDashboardDown = useConnections().dashboard.up === false;
  const { failureCount } = useQuery({
    // The connection is in the key, so that its return starts a new attempt at once.
    queryKey: ['screen', screen.path, language, isDashboardDown],
    queryFn: () => Promise.all([load(screen.component), load(screen.messages[language])]),
    retry: true,
    gcTime: 0,
  });
  return (
    <>
      <PageHeader title={screen.title} />
      {failureCount === 0 ? (
        <Loading />
      ) : (
        <EmptyState
          icon={CloudOff}
          title={t('notLoaded.heading')}
          description={t(isDashboardDown ? 'notLoaded.waiting' : 'notLoaded.retrying')}
          // Without the dashboard, a reload would end on the browser's error page.
          action={!isDashboardDown && <Button onClick={() => location.reload()}>{t('error.action')}</Button>}
        />
      )}
    </>
  );
}
