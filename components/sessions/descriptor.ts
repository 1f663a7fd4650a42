import { Cable } from 'lucide-react';
import type { ScreenDescriptor } from '@/components/shell/screen-descriptor';
import { urls } from '@/components/ui/urls';

export const sessions: ScreenDescriptor = {
  path: urls.sessions(),
  icon: Cable,
  title: { en: 'Sessions', zh: '会话' },
  needsServer: true,
  messages: { en: () => import('./messages.en'), zh: () => import('./messages.zh') },
  component: async () => (await import('./sessions-screen')).SessionsScreen,
};
