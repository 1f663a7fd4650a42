/** A burst of changes is read at most this often. The first change of a burst never waits. */
export const READ_INTERVAL_MS = 25;
