import { z } from 'zod';
import { DEFAULT_CONFIG_ROOT, locateConfigFile } from '@/lib/model/config/locations';
import { nodePathSchema } from '@/lib/model/input-schemas';
import type { ClusterSettings } from '@/server/console/cluster-connections';

export const fileParameters = {
  file: z.string().min(1).describe('The name of the config file.'),
  root: nodePathSchema.optional().describe('One of the cluster’s config roots. By default the first.'),
};

/** The file's znode, by which the use cases name it. They refuse one that is under no config root. */
export function filePathOf(
  { file, root }: { file: string; root?: string | undefined },
  cluster: ClusterSettings | undefined,
): string {
  const known = cluster?.configRoots.find(({ path }) => path === (root ?? path));
  return locateConfigFile(known ?? { path: root ?? DEFAULT_CONFIG_ROOT, layout: 'per-key' }, file).path;
}
