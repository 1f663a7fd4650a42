/**
 * The schema, step by step. A store's `user_version` counts the steps that were applied to it. Never edit a released
 * step, because users' stores have had it already: add another.
 */
export const MIGRATIONS: readonly (readonly string[])[] = [
  [
    // `nodes` is null until the change has ended.
    `CREATE TABLE undo_changes (
      id TEXT NOT NULL UNIQUE, cluster TEXT NOT NULL, format INTEGER NOT NULL, kind TEXT NOT NULL, user TEXT NOT NULL,
      at INTEGER NOT NULL, paths TEXT NOT NULL, nodes INTEGER, undone INTEGER NOT NULL DEFAULT 0)`,
    `CREATE TABLE undo_parts (
      number INTEGER PRIMARY KEY, change TEXT NOT NULL REFERENCES undo_changes (id) ON DELETE CASCADE,
      nodes INTEGER NOT NULL, saved BLOB NOT NULL)`,
    'CREATE INDEX undo_parts_by_change ON undo_parts (change)',
  ],
  [
    // Ids are never used twice, since pages are told apart by them. `uid` lets a gap or a storm be brought up to date.
    `CREATE TABLE activity_entries (
      id INTEGER PRIMARY KEY AUTOINCREMENT, uid TEXT NOT NULL UNIQUE, cluster TEXT NOT NULL, format INTEGER NOT NULL,
      kind TEXT NOT NULL, path TEXT NOT NULL, at INTEGER NOT NULL, until INTEGER, event TEXT NOT NULL)`,
    'CREATE INDEX activity_entries_by_cluster ON activity_entries (cluster)',
    'CREATE INDEX activity_entries_by_kind ON activity_entries (cluster, kind)',
    // The last-seen state of each area. The shape of `fact` is part of the schema: changing it takes a migration.
    `CREATE TABLE activity_facts (
      cluster TEXT NOT NULL, area TEXT NOT NULL, key TEXT NOT NULL, fact TEXT NOT NULL, PRIMARY KEY (cluster, area, key))`,
    `CREATE TABLE activity_recorders (
      cluster TEXT PRIMARY KEY, owner TEXT NOT NULL, host TEXT NOT NULL, pid INTEGER NOT NULL, first_at INTEGER NOT NULL,
      beat_at INTEGER NOT NULL, unseen_since INTEGER, stopped INTEGER NOT NULL DEFAULT 0)`,
    `CREATE TABLE activity_pins (
      id TEXT PRIMARY KEY, cluster TEXT NOT NULL, path TEXT NOT NULL, user TEXT NOT NULL, at INTEGER NOT NULL,
      UNIQUE (cluster, path))`,
  ],
  [
    // Each `pool` has a limit of its own. `paths` is a JSON array.
    `CREATE TABLE audit_entries (
      id INTEGER PRIMARY KEY AUTOINCREMENT, pool TEXT NOT NULL, at INTEGER NOT NULL, user TEXT, action TEXT,
      cluster_id TEXT, cluster TEXT, paths TEXT NOT NULL, more_paths INTEGER NOT NULL, outcome TEXT NOT NULL,
      problem TEXT, nodes INTEGER)`,
    'CREATE INDEX audit_entries_by_pool ON audit_entries (pool)',
    'CREATE INDEX audit_entries_by_time ON audit_entries (at)',
  ],
  ['CREATE TABLE sign_outs (session TEXT PRIMARY KEY, until INTEGER NOT NULL)'],
  [
    // `uid` lets the entry that was stored before a write be completed after it. `keys` is a JSON object, by file.
    'ALTER TABLE audit_entries ADD COLUMN uid TEXT',
    'ALTER TABLE audit_entries ADD COLUMN variant TEXT',
    'ALTER TABLE audit_entries ADD COLUMN subject TEXT',
    "ALTER TABLE audit_entries ADD COLUMN keys TEXT NOT NULL DEFAULT '{}'",
    'ALTER TABLE audit_entries ADD COLUMN more_keys INTEGER DEFAULT 0',
    // The keys that earlier writes changed are unknown, which differs from none.
    `UPDATE audit_entries SET more_keys = NULL WHERE pool = 'effective'
      AND action IN ('config.save', 'config.rollback', 'config.clone', 'config.rename', 'config.delete')`,
    'CREATE UNIQUE INDEX audit_entries_by_uid ON audit_entries (uid)',
  ],
  [
    // `system` is empty for a problem of another area, and `kind` for a whole system.
    `CREATE TABLE dismissals (
      id TEXT PRIMARY KEY, cluster TEXT NOT NULL, path TEXT NOT NULL, system TEXT NOT NULL, kind TEXT NOT NULL,
      subject TEXT NOT NULL, user TEXT NOT NULL, at INTEGER NOT NULL, affected INTEGER,
      UNIQUE (cluster, path, system, kind, subject))`,
  ],
  [
    // `servers` is a JSON array, whose shape is part of the schema.
    `CREATE TABLE ensemble_samples (
      cluster TEXT NOT NULL, slot INTEGER NOT NULL, at INTEGER NOT NULL, servers TEXT NOT NULL, PRIMARY KEY (cluster, slot))`,
  ],
  [
    // `seen` is a JSON object, whose shape is part of the schema.
    `CREATE TABLE seen_sessions (
      cluster TEXT NOT NULL, session TEXT NOT NULL, at INTEGER NOT NULL, seen TEXT NOT NULL, UNIQUE (cluster, session))`,
    'CREATE INDEX seen_sessions_by_time ON seen_sessions (cluster, at)',
    // A zxid has 16 hexadecimal digits here, so that it sorts as text.
    `CREATE TABLE own_writes (
      id INTEGER PRIMARY KEY, session TEXT NOT NULL, first_zxid TEXT NOT NULL, last_zxid TEXT NOT NULL, user TEXT NOT NULL,
      action TEXT NOT NULL, variant TEXT, at INTEGER NOT NULL, UNIQUE (session, first_zxid))`,
  ],
  [
    // A pin keeps values if it has a row here, so those of earlier releases keep none. The row outlives its pin until
    // its versions are deleted. A reading is one look at the subtree, and those from first to last are stored whole.
    `CREATE TABLE pin_histories (
      id INTEGER PRIMARY KEY AUTOINCREMENT, pin TEXT NOT NULL UNIQUE, since INTEGER NOT NULL,
      first_reading INTEGER NOT NULL DEFAULT 1, last_reading INTEGER NOT NULL DEFAULT 0, bytes INTEGER NOT NULL DEFAULT 0,
      is_stopped INTEGER NOT NULL DEFAULT 0, stopped_at INTEGER)`,
    // A version holds from `reading` until just before `replaced_in`, so a deletion never holds. Only a deletion has
    // `parent`. `data` comes last, so that the other columns can be read without it.
    `CREATE TABLE pin_versions (
      id INTEGER PRIMARY KEY AUTOINCREMENT, history INTEGER NOT NULL, path TEXT NOT NULL, parent TEXT, type TEXT NOT NULL,
      reading INTEGER NOT NULL, replaced_in INTEGER, replaced_at INTEGER, seen_at INTEGER NOT NULL, unseen_since INTEGER,
      skipped INTEGER NOT NULL, changing TEXT, user TEXT, bytes INTEGER NOT NULL, omitted TEXT, stat TEXT, counter INTEGER,
      acl TEXT, data BLOB)`,
    'CREATE INDEX pin_versions_by_path ON pin_versions (history, path)',
    'CREATE INDEX pin_versions_by_reading ON pin_versions (history, reading)',
    'CREATE INDEX pin_versions_by_replacement ON pin_versions (history, replaced_in, path)',
    'CREATE INDEX pin_versions_by_parent ON pin_versions (history, parent) WHERE parent IS NOT NULL',
    `CREATE TRIGGER pin_version_added AFTER INSERT ON pin_versions
      BEGIN UPDATE pin_histories SET bytes = bytes + new.bytes WHERE id = new.history; END`,
    `CREATE TRIGGER pin_version_deleted AFTER DELETE ON pin_versions
      BEGIN UPDATE pin_histories SET bytes = bytes - old.bytes WHERE id = old.history; END`,
    `CREATE TRIGGER pin_version_resized AFTER UPDATE OF bytes ON pin_versions
      BEGIN UPDATE pin_histories SET bytes = bytes + new.bytes - old.bytes WHERE id = new.history; END`,
  ],
];
