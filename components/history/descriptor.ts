import { FileClock } from 'lucide-react';
import type { ScreenDescriptor } from '@/components/shell/screen-descriptor';
import { urls } from '@/components/ui/urls';

export const history: ScreenDescriptor = {
  path: urls.history(),
  icon: FileClock,
  title: { en: 'History', zh: '历史' },
  messages: { en: () => import('./messages.en'), zh: () => import('./messages.zh') },
  component: async () => (await import('./history-screen')).HistoryScreen,
};
