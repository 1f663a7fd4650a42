import type { History, PastTree } from '@/lib/admin/history/types';
import type { ErrorInfo } from '@/lib/model/errors';
import type { Instant } from '@/lib/model/history';

export interface PastTrees {
  /** As `History.treeAt`, but it remembers the last few, and also reads an instant that is older than the index. */
  at(instant?: Instant): PastTree;
  /** Whether the tree is older than the index, which then does not know what became of its ACLs. */
  isBeforeIndex(tree: PastTree): boolean;
  /** Compares the tree with ZooKeeper's digest. A mismatch joins `notes`. */
  checkDigest(tree: PastTree): void;
  /** What every answer should show: the notes on the files, and each digest that did not match. */
  notes(): ErrorInfo[];
}

/** What a task in the worker is given. It knows no access checks, so answer a user through `VisibleHistory`. */
export type IndexedHistory = History & { trees: PastTrees };
