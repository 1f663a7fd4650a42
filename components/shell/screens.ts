/** The screens come from a context, because one that imported their list would import itself. */
import { usePathname } from 'next/navigation';
import { createContext, use } from 'react';
import { useLocale } from 'use-intl';
import { useCluster, useConnections } from '@/components/live';
import { hasRole } from '@/lib/model/access';
import type { Language } from '@/lib/model/language';
import type { SCREENS } from './all-screens';
import type { ScreenDescriptor } from './screen-descriptor';

export type ScreenName = keyof typeof SCREENS;

/** A descriptor, with its title in the user's language. */
export type Screen = Omit<ScreenDescriptor, 'title'> & { title: string };

export const ScreensContext = createContext<typeof SCREENS | undefined>(undefined);

/** Returns a function that gives the screen of a name. */
export function useScreens(): (name: ScreenName) => Screen {
  const descriptors = useDescriptors();
  const language = useLocale();
  return (name) => inLanguage(descriptors[name], language);
}

export function useScreen(name: ScreenName): Screen {
  return useScreens()(name);
}

/** The screens that the user may open, in the sidebar's order. */
export function useAllowedScreens(): Screen[] {
  const rights = useConnections().cluster?.rights;
  const language = useLocale();
  const { hasServers } = useCluster();
  return Object.values(useDescriptors())
    .filter(({ needsServer }) => hasServers || !needsServer)
    .filter(({ role }) => role === undefined || (rights && hasRole(rights, role)))
    .map((descriptor) => inLanguage(descriptor, language));
}

/** Undefined at a URL that has no screen. */
export function useCurrentScreen(): Screen | undefined {
  const pathname = usePathname();
  const language = useLocale();
  const descriptor = Object.values(useDescriptors()).find(({ path }) => path === pathname);
  return descriptor && inLanguage(descriptor, language);
}

/** The `key` of a component that calls a hook of each of `screens`, so that it mounts again if the list changes. */
export function keyOfScreens(screens: Screen[]): string {
  return screens.map(({ path }) => path).join(' ');
}

function useDescriptors(): typeof SCREENS {
  const descriptors = use(ScreensContext);
  if (!descriptors) throw new Error('Screens are known only inside AppShell');
  return descriptors;
}

function inLanguage(descriptor: ScreenDescriptor, language: Language): Screen {
  return { ...descriptor, title: descriptor.title[language] };
}
