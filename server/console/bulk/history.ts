import { isDeepStrictEqual } from 'node:util';
import type { SavedNode } from '@/lib/model/bulk/saved';
import type { UndoableChange, UndoHandle } from '@/lib/model/bulk/types';
import { ZoodeckError } from '@/lib/model/problems';
import type { Save } from '@/lib/sdk/tree/bulk';
import { Listeners } from '@/lib/zk/listeners';
import type { ChangeHeader, UndoStore } from '@/server/store/undo';

export interface Recording {
  save: Save;
  /** Takes the number of nodes touched. Gives a handle if anything was saved. */
  end(nodes: number): Promise<UndoHandle | undefined>;
}

export interface Claim {
  nodes: SavedNode[];
  /** Takes the nodes that are still to be undone, or nothing if the undo did not get to its end. */
  release(left: SavedNode[] | undefined): Promise<void>;
}

/** One cluster's undoable changes. */
export class History {
  readonly changed = new Listeners<[]>();
  /** In memory, so that a crash leaves nothing locked. */
  readonly #busy = new Set<string>();

  constructor(
    private readonly store: UndoStore,
    private readonly cluster: string,
  ) {}

  async list(): Promise<UndoableChange[]> {
    const changes = await this.store.list(this.cluster);
    return changes.map((change) => (this.#busy.has(change.id) ? { ...change, state: 'busy' } : change));
  }

  record(change: ChangeHeader): Recording {
    const { id, paths } = change;
    this.#busy.add(id);
    return {
      save: async (nodes) => {
        const part = await this.store.append(this.cluster, change, nodes).catch(notSaved);
        this.changed.emit();
        return () => this.store.withdraw(part).catch(notSaved);
      },
      end: async (nodes) => {
        // Only tidying is left, and its failure must not pass for that of a change that has been made.
        const isKept = await this.store.conclude(this.cluster, id, nodes).catch(() => false);
        this.#free(id);
        return isKept ? { id, paths } : undefined;
      },
    };
  }

  /** Reserves a change for undoing, unless `check` throws. */
  async claim({ id, paths }: UndoHandle, check: (nodes: SavedNode[]) => void): Promise<Claim> {
    if (this.#busy.has(id)) throw new ZoodeckError('UNDO_BUSY', {});
    this.#busy.add(id);
    try {
      const saved = await this.store.load(this.cluster, id);
      // The gate has checked the paths that the caller gave.
      if (!isDeepStrictEqual(saved.paths, paths)) throw new ZoodeckError('NO_UNDO', {});
      check(saved.nodes);
      this.changed.emit();
      const release = async (left: SavedNode[] | undefined) => {
        try {
          if (left) await this.store.markUndone(id, saved.lastPart, left);
        } finally {
          this.#free(id);
        }
      };
      return { nodes: saved.nodes, release };
    } catch (error) {
      this.#free(id);
      throw error;
    }
  }

  #free(id: string): void {
    this.#busy.delete(id);
    this.changed.emit();
  }
}

function notSaved(error: Error): never {
  throw new ZoodeckError('UNDO_NOT_SAVED', { reason: error.message }, { cause: error });
}
