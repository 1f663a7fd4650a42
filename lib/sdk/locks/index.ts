export { listLocks } from './inspector';
export { locksSource } from './inspector-source';
export { createLocks, type LockOptions, type Locks } from './locks';
