import type { Endpoint, InstanceDetails, LayoutName } from '../types';

/** One node that stands for one instance. */
export interface Entry {
  name: string;
  text: string;
}

/** One convention for keeping services in ZooKeeper. To add one, write it and list it in `index.ts`. */
export interface Layout {
  name: LayoutName;
  root: string;
  /** The part of an entry that describes the instance, and is shown when it is malformed. */
  describedBy: keyof Entry;
  /** The optional parts of an endpoint that it has room for. */
  carries: readonly ('weight' | 'metadata' | 'IPv6')[];
  /** How the directories above an entry are created. */
  parents: 'persistent' | 'container';
  /** Set where the server appends a number to an entry's name. Gives how all names of that entry's address begin. */
  stemOf?(entryName: string): string;
  /**
   * Set where entries lie in the root itself, not in a directory per service. It names an entry's service, if the
   * entry has one; the others belong to a service named after the root.
   */
  serviceOf?(entryName: string): string | undefined;
  /** Undefined for a malformed entry. */
  decode(entry: Entry): InstanceDetails | undefined;
  /** `id` is unique to the service and address, and `time` is when it was registered. */
  encode(endpoint: Endpoint, registration: { service: string; id: string; time: number }): Entry;
}
