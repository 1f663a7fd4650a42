export { CurrentScreen as default } from '@/components/frame/current-screen';
