import { z } from 'zod';
import { type ConfigRoot, DEFAULT_CONFIG_ROOT, locateConfigFile } from '@/lib/model/config/locations';
import { nodePathSchema } from '@/lib/model/input-schemas';
import type { ClusterSettings } from '@/server/console/cluster-connections';

export const fileParameters = {
  file: z.string().min(1).describe('The name of the config file.'),
  root: nodePathSchema.optional().describe('One of the cluster’s config roots. By default the first.'),
};

/** The use cases refuse one that is not among the cluster's. */
export function configRootOf(
  { root }: { root?: string | undefined },
  cluster: ClusterSettings | undefined,
): ConfigRoot {
  const known = cluster?.configRoots.find(({ path }) => path === (root ?? path));
  return known ?? { path: root ?? DEFAULT_CONFIG_ROOT, layout: 'per-key' };
}

/** The file's znode, by which the use cases name it. */
export function filePathOf(
  parameters: { file: string; root?: string | undefined },
  cluster: ClusterSettings | undefined,
): string {
  return locateConfigFile(configRootOf(parameters, cluster), parameters.file).path;
}
