import type { ErrorTable } from './library/error-table';

/** Errors of exporting and importing subtrees. */
export const treeImportErrors = {
  EXPORT_SAME_NAME: {
    status: 'invalid',
    text: '{path} and {other} have the same name, so they cannot share a file. Export them separately, or export a node above both.',
  },
  EXPORT_INCOMPLETE: {
    status: 'denied',
    text: 'The export is incomplete (denied nodes: {denied}; masked ACLs: {masked}), and the file marks where. Export as a user with the read and admin permissions.',
  },
  DOWNLOAD_BROKEN: {
    status: 'unavailable',
    text: 'The download broke off, so no file was saved. Check the connections to the dashboard and to ZooKeeper, and try again.',
  },
  UPLOAD_GONE: { status: 'conflict', text: 'The dashboard no longer holds the uploaded file. Choose it again.' },
  IMPORT_UNKNOWN_FORMAT: {
    status: 'invalid',
    text: 'Line {line} is not the start of an export from Zoodeck, ZooNavigator or zkui. Choose a file that one of them wrote.',
  },
  IMPORT_EMPTY: { status: 'invalid', text: 'The file is empty. Export it again.' },
  IMPORT_NO_SUBTREE: {
    status: 'invalid',
    text: 'The file has no node {path}. Give its path in the file, whose paths begin with {tops}.',
  },
  IMPORT_NEWER: {
    status: 'invalid',
    text: 'The file has format version {version}, which a newer Zoodeck wrote. Upgrade Zoodeck to import it.',
  },
  IMPORT_TRUNCATED: {
    status: 'invalid',
    text: 'The file stops at line {line}, before its end, so it was cut off. Export or copy it again.',
  },
  IMPORT_OPEN_LINE: {
    status: 'invalid',
    text: 'Line {line} lacks the line break that zkui ends a file with, so it may have been cut off. If it is whole, add the line break.',
  },
  IMPORT_WRONG_COUNT: {
    status: 'invalid',
    text: 'Line {line} counts {stated} nodes, but the file has {found}. If lines were added or removed on purpose, correct that number.',
  },
  IMPORT_AFTER_END: {
    status: 'invalid',
    text: 'Line {line} comes after the end of the export. Remove it, or import each export by itself.',
  },
  IMPORT_BAD_GZIP: { status: 'invalid', text: 'The gzip file is cut off or damaged. Export or copy it again.' },
  IMPORT_NOT_TEXT: {
    status: 'invalid',
    text: 'Line {line} is not UTF-8 text. Save the file as UTF-8, or remove the line if it holds damaged binary data.',
  },
  IMPORT_SYNTAX: {
    status: 'invalid',
    text: 'Line {line} is malformed: “{expected}” was expected. Correct it, or export again.',
  },
  IMPORT_BAD_FIELD: {
    status: 'invalid',
    text: 'Line {line}: the field “{field}” is missing, out of place or not valid. Correct it, or export again.',
  },
  IMPORT_BAD_PATH: {
    status: 'invalid',
    text: 'Line {line}: “{path}” is not a valid path inside the target. It must start with /, and have no empty name, “.”, “..” or character that ZooKeeper forbids.',
  },
  IMPORT_DUPLICATE: { status: 'invalid', text: 'Line {line} names {path} a second time. Keep only one of them.' },
  IMPORT_ORPHAN: {
    status: 'invalid',
    text: 'Line {line}: the parent of {path} must come on an earlier line, and be neither ephemeral nor denied.',
  },
  IMPORT_TOO_LARGE: {
    status: 'invalid',
    text: 'The file holds more than {limit} MiB, before or after unzipping. “zoodeck import” accepts larger Zoodeck exports, limited only by its memory, which NODE_OPTIONS=--max-old-space-size=MIB raises. You can also import one subtree of a Zoodeck or zkui export.',
  },
  IMPORT_NODE_TOO_LARGE: {
    status: 'invalid',
    text: 'Line {line}: one node takes more than {limit} MiB of the file. Remove it, and set its data separately.',
  },
  IMPORT_TOO_MANY: {
    status: 'invalid',
    text: 'The file has more than {limit} nodes. “zoodeck import” accepts more, limited only by its memory, which NODE_OPTIONS=--max-old-space-size=MIB raises. You can also import one subtree of a Zoodeck or zkui export.',
  },
  IMPORT_TOO_DEEP: {
    status: 'invalid',
    text: 'Line {line}: nodes are nested more than {limit} levels deep. Export the lower levels by themselves.',
  },
} as const satisfies ErrorTable;
