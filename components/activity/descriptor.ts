import { History } from 'lucide-react';
import type { ScreenDescriptor } from '@/components/shell/screen-descriptor';
import { urls } from '@/components/ui/urls';

export const activity: ScreenDescriptor = {
  path: urls.activity(),
  icon: History,
  title: { en: 'Activity', zh: '动态' },
  needsServer: true,
  messages: { en: () => import('./messages.en'), zh: () => import('./messages.zh') },
  component: async () => (await import('./activity-screen')).ActivityScreen,
};
