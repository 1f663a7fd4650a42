import type { ErrorTable } from './library/error-table';

/** Errors of the commands `archive`, `verify` and `snapshot`. */
export const backupErrors = {
  ARCHIVE_IN_USE: {
    status: 'conflict',
    text: 'Another archiver is writing to {path}. Stop it, or choose another folder.',
    variants: { lost: 'The lock on {path} was removed or taken over, so this archiver has stopped.' },
  },
  ARCHIVE_BAD_FOLDER: {
    status: 'invalid',
    text: '{path} is neither empty nor an archive. Choose a new folder.',
  },
  ARCHIVE_TOO_NEW: {
    status: 'invalid',
    text: '{path} is an archive of a newer Zoodeck, in format {version}. Upgrade Zoodeck to use it.',
  },
  ARCHIVE_OTHER_ENSEMBLE: {
    status: 'conflict',
    text: 'The files in {source} do not continue the archive {path}: they have nothing in common with it. Give each ensemble its own archive.',
    variants: {
      restored:
        'The files in {source} do not continue the archive {path}: they start again from the earlier transaction {zxid}. Start a new archive after a restore.',
      differs:
        'The files in {source} do not continue the archive {path}: they disagree about the transaction {zxid}. Give each ensemble its own archive, and start a new one after a restore.',
    },
  },
  ARCHIVE_NOT_WRITABLE: { status: 'unavailable', text: 'The archive {path} cannot be written ({reason}).' },
  ARCHIVE_GAP: {
    status: 'invalid',
    text: 'The server’s logs lack the transactions between {after} and {before}, so the archive has a gap. They were purged, or this server caught up from a snapshot.',
  },
  ARCHIVE_NO_SNAPSHOT: {
    status: 'invalid',
    text: 'There is no snapshot in {source}, so the archive may be unable to restore anything. If that is only the server’s dataLogDir, name its dataDir too.',
  },
  ARCHIVE_LOG_CUT: {
    status: 'invalid',
    text: 'At a change of leader, the server cut its log after {after}. The transactions that it dropped were moved out of the archive, into {path}.',
  },
  ARCHIVE_FILE_SET_ASIDE: {
    status: 'invalid',
    text: 'The archive’s newest log was damaged, and was moved to {path}. What the server still has of it is copied again.',
  },
  ARCHIVE_SERVER_BEHIND: {
    status: 'invalid',
    text: 'The archive goes up to {archived}, which the server’s logs do not reach. No transaction is added until they go further.',
  },
  INSIDE_SERVER_FOLDER: {
    status: 'invalid',
    text: '{path} is inside {source}, which Zoodeck only reads. Choose a folder elsewhere.',
    variants: { same: '{path} is also given as --files, which Zoodeck only reads. Choose a folder elsewhere.' },
  },
  OUTPUT_NOT_A_FOLDER: { status: 'invalid', text: '{path} is not a folder. Choose a new or empty folder.' },
  DATA_FOLDER_NESTED: {
    status: 'invalid',
    text: 'Name {dataDir}, not {path}. Zoodeck creates version-2 in the folder that you name, and a server would not find it one level further down.',
  },
  DATA_FOLDER_NOT_EMPTY: {
    status: 'conflict',
    text: '{path} already has data, which Zoodeck never overwrites. Move it away, or choose a new folder.',
  },
  FILES_NOT_INTACT: {
    status: 'unknown',
    text: 'The files have errors, so some of their history may be lost.',
  },
} as const satisfies ErrorTable;
