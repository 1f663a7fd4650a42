import { z } from 'zod';
import { type ProtobufTypeRule, ProtoFiles } from '@/lib/admin/decode/proto-files';
import { isZoodeckError } from '@/lib/model/errors';
import { localPathField, nodePathField, type SecretSources, textField } from './field-schemas';

/** It reads the `.proto` files, so that a mistake in one is a mistake in the settings. */
export function protobufSchema({ folder, onFile }: SecretSources) {
  const localPath = localPathField(folder);
  return z
    .strictObject({
      files: z.array(localPath).min(1, 'Name at least one .proto file.'),
      importPaths: z.array(localPath).default([]),
      types: z.array(z.strictObject({ path: nodePathField, type: textField })),
    })
    .transform(({ files, importPaths, types }, context): ProtobufTypeRule[] => {
      function orIssueAt<Result>(path: PropertyKey[], work: () => Result): Result | undefined {
        try {
          return work();
        } catch (error) {
          if (!isZoodeckError(error)) throw error;
          context.addIssue({ code: 'custom', path, message: error.message });
        }
      }
      const protos = orIssueAt(['files'], () => new ProtoFiles(files, importPaths, onFile));
      return types.flatMap(({ path, type: name }, index) => {
        const type = orIssueAt(['types', index, 'type'], () => protos?.type(name));
        return type ? [{ path, type }] : [];
      });
    });
}
