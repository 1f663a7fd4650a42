import { type ConfigRoot, configFolders, type FileLocation, locateFile } from '../../../model/config/locations';
import type { DeletedFile } from '../../../model/config/release';
import { parentOf } from '../../../model/paths';
import { ignore } from '../../../model/problems';
import { type Source, type WatchEvent, WatchSet, type ZooKeeper } from '../../../zk';
import { fileNames } from '../file-names';
import { readEntry, releaseNumbers } from './log';

/** The files that have a history and no node, whoever deleted them. */
export function deletedFilesSource(zk: ZooKeeper, roots: readonly ConfigRoot[]): Source<DeletedFile[]> {
  const folders = roots.map(configFolders).flatMap(({ files, history }) => [files, history]);
  const matters = ({ type, path }: WatchEvent) =>
    type === 'armed' || (type !== 'changed' && folders.includes(parentOf(path)));
  return {
    watch(invalidate) {
      const watches = new WatchSet(zk, (event) => matters(event) && invalidate(), { recursive: true });
      watches.update(folders);
      return () => watches.stop();
    },
    async read() {
      const lists = await Promise.all(roots.map((root) => listDeleted(zk, root).catch(ignore('NO_AUTH'))));
      return lists.flatMap((list) => list ?? []);
    },
  };
}

async function listDeleted(zk: ZooKeeper, root: ConfigRoot): Promise<DeletedFile[]> {
  const recorded = await fileNames(zk, root, 'history');
  const present = new Set(await fileNames(zk, root));
  const gone = recorded.filter((name) => !present.has(name));
  return (await Promise.all(gone.map((name) => describeDeleted(zk, locateFile(root, name))))).flat();
}

async function describeDeleted(zk: ZooKeeper, file: FileLocation): Promise<DeletedFile[]> {
  const numbers = await releaseNumbers(zk, file).catch(ignore('NO_AUTH'));
  // The folder is made ahead of a file's first save, which may not have followed.
  if (numbers?.length === 0) return [];
  const last = await readEntry(zk, file, numbers?.at(-1));
  return [{ name: file.name, path: file.path, renamedTo: last?.kind === 'deleted' ? last.otherFile : undefined }];
}
