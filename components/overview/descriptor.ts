import { Gauge } from 'lucide-react';
import type { ScreenDescriptor } from '@/components/shell/screen-descriptor';
import { urls } from '@/components/ui/urls';

export const overview: ScreenDescriptor = {
  path: urls.overview(),
  icon: Gauge,
  title: { en: 'Overview', zh: '概览' },
  needsServer: true,
  messages: { en: () => import('./messages.en'), zh: () => import('./messages.zh') },
  component: async () => (await import('./overview-screen')).OverviewScreen,
};
