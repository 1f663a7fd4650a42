import { HistoryScreen } from '@/components/history/history-screen';
import * as en from '@/components/history/messages.en';
import * as zh from '@/components/history/messages.zh';
import { ScreenPage } from '@/components/shell/screen-page';

export default function Page() {
  return <ScreenPage name="history" component={HistoryScreen} messages={{ en, zh }} />;
}
