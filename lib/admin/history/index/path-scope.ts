import { viewOf } from '../files/jute-cursor';
import { isSameRange } from './byte-strings';

const SLASH = 0x2f;

/** Tells from a path's bytes whether to index it. */
export type PathScope = (view: DataView, start: number, length: number) => boolean;

/** Even without `recursive` it takes the node's children, because they change the node's stat. */
export function pathScope(path: string, recursive: boolean): PathScope | undefined {
  if (path === '/' && recursive) return undefined;
  const root = viewOf(Buffer.from(path === '/' ? '' : path));
  const rootLength = root.byteLength;
  return (view, start, length) => {
    if (length < rootLength || !isSameRange(view, start, root, 0, rootLength)) return false;
    if (length > rootLength && view.getUint8(start + rootLength) !== SLASH) return false;
    if (!recursive)
      for (let at = rootLength + 1; at < length; at++) if (view.getUint8(start + at) === SLASH) return false;
    return true;
  };
}
