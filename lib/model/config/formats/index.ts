/** Reads a config file as people save it. Every refusal is a `ZoodeckError` that names the line or the limit. */

import { ZoodeckError } from '../../problems';
import { withoutMaskNotice } from '../../secrets/export-notice';
import { linesOf } from '../../text';
import { decodeText } from './decode';
import {
  type ConfigFormat,
  formatOfName,
  MAX_IMPORT_BYTES,
  MAX_IMPORT_ITEMS,
  MAX_IMPORT_MIB,
  type ParsedConfig,
} from './format';
import { parseJsonFile } from './json';
import { assertNotOtherFormat } from './other-formats';
import { parsePropertiesFile } from './properties-file';
import { parseYamlFile } from './yaml';

export interface ImportOptions {
  /** Its extension gives the format, which is `.properties` unless it says JSON or YAML. */
  fileName?: string | undefined;
  /** The user's own choice, which is taken at its word. */
  format?: ConfigFormat | undefined;
  /** For bytes with no byte-order mark; UTF-8 by default. */
  encoding?: string | undefined;
}

export interface ImportedConfig extends ParsedConfig {
  format: ConfigFormat;
}

const PARSERS = { properties: parsePropertiesFile, json: parseJsonFile, yaml: parseYamlFile };

/** `source` is a file's bytes, or text that was pasted. */
export function importConfig(source: Uint8Array | string, options: ImportOptions = {}): ImportedConfig {
  if (source.length > MAX_IMPORT_BYTES) throw new ZoodeckError('CONFIG_IMPORT_TOO_LARGE', { limit: MAX_IMPORT_MIB });
  const text = typeof source === 'string' ? source : decodeText(source, options.encoding);
  if (linesOf(text.trimEnd(), MAX_IMPORT_ITEMS + 1).length > MAX_IMPORT_ITEMS) {
    throw new ZoodeckError('IMPORT_TOO_LONG', { limit: MAX_IMPORT_ITEMS });
  }
  const format = options.format ?? formatOfName(options.fileName ?? '');
  if (format === 'properties' && !options.format) assertNotOtherFormat(text);
  const parsed = PARSERS[format](text);
  return { format, ...parsed, document: withoutMaskNotice(parsed.document) };
}
