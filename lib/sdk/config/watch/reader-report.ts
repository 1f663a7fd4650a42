import { randomUUID } from 'node:crypto';
import type { ConfigFile } from '../../../model/config/document';
import type { FileLocation } from '../../../model/config/locations';
import { joinPath, parentOf } from '../../../model/paths';
import { hasCode, ignore } from '../../../model/problems';
import { type Connection, ensureInherited, follow, inheritedAcl, type Stop } from '../../../zk';
import { encodeIdentity } from '../../lease/identity';

/** Keeps this client's node among a file's readers up to date, through reconnects and expiry, where it is allowed to write one. */
export class ReaderReport {
  readonly #id = randomUUID().slice(0, 8);
  /** Null while there is nothing to report. */
  #data: Buffer | null = null;
  #isWithdrawn = false;
  #invalidate = () => {};
  #stop: Stop | undefined;

  constructor(
    private readonly zk: Connection,
    private readonly file: FileLocation,
    private readonly label: string | undefined,
  ) {}

  applied(file: ConfigFile | null): void {
    if (this.#isWithdrawn) return;
    this.#data = file && encodeIdentity(this.label, { revision: file.revision, release: file.release });
    this.#stop ??= this.#start();
    this.#invalidate();
  }

  withdraw(): void {
    if (this.#stop) this.applied(null);
    this.#isWithdrawn = true;
  }

  #start(): Stop {
    const watch = (invalidate: () => void) => {
      this.#invalidate = invalidate;
      return this.zk.onState((state) => state === 'connected' && invalidate());
    };
    const read = async () => {
      const isLast = this.#isWithdrawn;
      await this.#write().catch(ignore('NO_AUTH', 'PARENT_ACL_HIDDEN', 'READ_ONLY_CONNECTION'));
      return isLast;
    };
    return follow(
      { watch, read },
      { onState: (isLast) => isLast && this.#stop?.(), onError: (error) => hasCode(error, 'CLOSED') && this.#stop?.() },
    );
  }

  async #write(): Promise<void> {
    const session = await this.zk.connected();
    const folder = this.file.readers;
    // A session that we have given up may still own the node that it made.
    const path = joinPath(folder, `${session.id}-${this.#id}`);
    const data = this.#data;
    if (!data) return session.delete(path).catch(ignore('NO_NODE'));
    if (await session.setData(path, data).catch(ignore('NO_NODE'))) return;

    const { from, acl } = await inheritedAcl(session, folder);
    if (from !== folder) {
      await ensureInherited(session, parentOf(folder));
      await session.create(folder, new Uint8Array(), { mode: 'container', acl }).catch(ignore('NODE_EXISTS'));
    }
    await session.create(path, data, { mode: 'ephemeral', acl });
  }
}
