import { decodeData, toDecodedView } from '@/lib/admin/decode/decode-data';
import { type ProtobufTypeRule, protobufTypeAt } from '@/lib/admin/decode/proto-files';
import type { DecodedView } from '@/lib/model/node-data/decoded-view';
import { unwrapData } from '@/lib/model/node-data/gzip-and-java-wrapping';
import type { NodeData } from '@/lib/model/znode';

/** The decoded view of binary data, with its secrets. */
export function decodeUnmasked(
  path: string,
  data: NodeData,
  protobuf: readonly ProtobufTypeRule[] | undefined,
): DecodedView | undefined {
  if (!data) return undefined;
  const decoded = decodeData({ path, namedType: protobufTypeAt(path, protobuf), content: unwrapData(data).content });
  return decoded && toDecodedView(decoded);
}
