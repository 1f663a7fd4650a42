import { Server } from 'lucide-react';
import type { ScreenDescriptor } from '@/components/shell/screen-descriptor';
import { urls } from '@/components/ui/urls';

export const ensemble: ScreenDescriptor = {
  path: urls.ensemble(),
  icon: Server,
  title: { en: 'Ensemble', zh: '集群' },
  needsServer: true,
  messages: { en: () => import('./messages.en'), zh: () => import('./messages.zh') },
  component: async () => (await import('./ensemble-screen')).EnsembleScreen,
};
