import clsx from 'clsx';
import { type ComponentProps, createContext, use } from 'react';
import { InstantContext } from '@/components/live';
import { useNow } from './use-now';

/** Inside a view of stale data, the time when that data was last known to be current. */
export const StaleSinceContext = createContext<number | undefined>(undefined);

/** The time up to which the data here is known. Durations end there, since a lock may have been released since. */
export function useDataTime(): number {
  const now = useNow();
  return use(InstantContext)?.time ?? use(StaleSinceContext) ?? now;
}

/** Turns coloured states grey while they are stale, so that an old “healthy” is not read as true now. */
export function GreyWhenStale({ className, ...props }: ComponentProps<'div'>) {
  return <div {...props} className={clsx(className, use(StaleSinceContext) !== undefined && 'grayscale')} />;
}
