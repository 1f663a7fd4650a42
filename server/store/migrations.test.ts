import { expect, test } from 'vitest';
import { auditEntry, connectToStore, DIALECTS, newDataDir, newPostgresUrl, openTestStore } from '@/e2e/support/store';
import { auditActionDescriber } from '@/server/console/audit/describe-action';
import { copyStore } from './copy-store';
import { openDatabase } from './database';
import { MIGRATIONS } from './migrations';

const FILE = '/distributeConfigure/cfgFile/app';
const SAVED_NODE = [
  '9184A474797065A764656C65746564A470617468A52F676F6E65A464617461C4036F6C64A361636C9183A6736368656D65A5776F726C64',
  'A26964A6616E796F6E65AB7065726D697373696F6E7395A472656164A57772697465A6637265617465A664656C657465A561646D696E',
].join('');

/** As release 0.1.0 made it. */
const SCHEMA_4 = `
  CREATE TABLE undo_changes (
    id TEXT NOT NULL UNIQUE, cluster TEXT NOT NULL, format INTEGER NOT NULL, kind TEXT NOT NULL, user TEXT NOT NULL,
    at INTEGER NOT NULL, paths TEXT NOT NULL, nodes INTEGER, undone INTEGER NOT NULL DEFAULT 0);
  CREATE TABLE undo_parts (
    number INTEGER PRIMARY KEY, change TEXT NOT NULL REFERENCES undo_changes (id) ON DELETE CASCADE,
    nodes INTEGER NOT NULL, saved BLOB NOT NULL);
  CREATE INDEX undo_parts_by_change ON undo_parts (change);
  CREATE TABLE activity_entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT, uid TEXT NOT NULL UNIQUE, cluster TEXT NOT NULL, format INTEGER NOT NULL,
    kind TEXT NOT NULL, path TEXT NOT NULL, at INTEGER NOT NULL, until INTEGER, event TEXT NOT NULL);
  CREATE INDEX activity_entries_by_cluster ON activity_entries (cluster);
  CREATE INDEX activity_entries_by_kind ON activity_entries (cluster, kind);
  CREATE TABLE activity_facts (
    cluster TEXT NOT NULL, area TEXT NOT NULL, key TEXT NOT NULL, fact TEXT NOT NULL, PRIMARY KEY (cluster, area, key));
  CREATE TABLE activity_recorders (
    cluster TEXT PRIMARY KEY, owner TEXT NOT NULL, host TEXT NOT NULL, pid INTEGER NOT NULL, first_at INTEGER NOT NULL,
    beat_at INTEGER NOT NULL, unseen_since INTEGER, stopped INTEGER NOT NULL DEFAULT 0);
  CREATE TABLE activity_pins (
    id TEXT PRIMARY KEY, cluster TEXT NOT NULL, path TEXT NOT NULL, user TEXT NOT NULL, at INTEGER NOT NULL,
    UNIQUE (cluster, path));
  CREATE TABLE audit_entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT, pool TEXT NOT NULL, at INTEGER NOT NULL, user TEXT, action TEXT,
    cluster_id TEXT, cluster TEXT, paths TEXT NOT NULL, more_paths INTEGER NOT NULL, outcome TEXT NOT NULL,
    problem TEXT, nodes INTEGER);
  CREATE INDEX audit_entries_by_pool ON audit_entries (pool);
  CREATE INDEX audit_entries_by_time ON audit_entries (at);
  CREATE TABLE sign_outs (session TEXT PRIMARY KEY, until INTEGER NOT NULL);
  PRAGMA user_version = 4`;

/** Rows of every table as release 0.1.0 wrote them, with shorter ids. They are never edited. */
const ROWS_OF_SCHEMA_4 = [
  `activity_entries VALUES (1, 'u', 'c', 1, 'config', '${FILE}', 1798787425918, NULL,
     '{"type":"config.created","release":{"number":1,"author":"root"},"keys":["k"],"keyCount":1}')`,
  `activity_facts VALUES ('c', 'pin:p', '', 'true'), ('c', 'pin:p', '/pinned', '["0x5","0x5"]')`,
  `activity_pins VALUES ('pin:p', 'c', '/pinned', 'root', 1798787424541)`,
  `activity_recorders VALUES ('c', 'owner', 'web-1', 4017, 1798787421870, 1798787428705, NULL, 1)`,
  `audit_entries VALUES
     (1, 'effective', 1798787423769, 'root', 'user.signIn', NULL, NULL, '[]', 0, 'ok', NULL, NULL),
     (4, 'effective', 1798787425867, 'root', 'config.save', 'c', 'default', '["${FILE}"]', 0, 'ok', NULL, NULL),
     (5, 'refused', 1798787426108, 'root', 'config.save', 'c', 'default', '["${FILE}"]', 0, 'conflict', 'FILE_EXISTS', NULL)`,
  `sign_outs VALUES ('session', 1801379426141)`,
  `undo_changes VALUES ('change', 'c', 1, 'delete', 'root', 1798787424875, '["/gone"]', 1, 0)`,
  `undo_parts VALUES (1, 'change', 1, X'${SAVED_NODE}')`,
];

test.each(DIALECTS)('a store that release 0.1.0 wrote opens whole on %s, and takes new entries', async (dialect) => {
  const dataDir = newDataDir();
  const old = connectToStore(dataDir);
  await old.executeMultiple([SCHEMA_4, ...ROWS_OF_SCHEMA_4.map((rows) => `INSERT INTO ${rows}`)].join(';'));
  old.close();

  const url = dialect === 'postgres' ? await newPostgresUrl() : undefined;
  if (url) await copyStore(dataDir, url);
  const store = await openTestStore(url ? { url } : dataDir);
  await store.audit.append([auditEntry({ action: 'config.save', paths: [FILE], keys: { [FILE]: ['size'] } })]);

  const audit = async (filter) =>
    (await store.audit.list({ clusterId: 'c', paths: ['/'], general: true }, filter, 10)).entries;
  expect(await audit({})).toMatchObject([
    { id: 6, keys: { [FILE]: ['size'] } },
    { id: 5, outcome: 'conflict', problem: 'FILE_EXISTS' },
    { id: 4, at: 1798787425867, user: 'root', action: 'config.save', cluster: 'default', paths: [FILE] },
    { id: 1, action: 'user.signIn', cluster: null },
  ]);
  expect(await audit({ q: 'signed in root', describeAction: auditActionDescriber(new Map()) })).toMatchObject([
    { id: 1 },
  ]);
  // Its keys were not recorded, so it may be the publish that someone looks for.
  expect(await audit({ path: FILE, q: 'size' })).toMatchObject([{ id: 6 }, { id: 4, moreKeys: null }]);

  const [saved] = (await store.undo.load('c', 'change')).nodes;
  expect([saved.path, Buffer.from(saved.data).toString()]).toEqual(['/gone', 'old']);
  expect(await store.signOuts.has('session')).toBe(true);
  expect((await store.activity.list('c', { limit: 10 })).entries).toMatchObject([
    { path: FILE, event: { keys: ['k'] } },
  ]);
  expect(await store.pins.list('c')).toEqual([{ id: 'pin:p', path: '/pinned', user: 'root', at: 1798787424541 }]);
  expect(await store.recorder.lastSeen('c', 'pin:p')).toEqual(new Map([['/pinned', ['0x5', '0x5']]]));
  await store.dismissals.add('c', { path: '/kafka', system: 'kafka', subject: '' }, 'root');
  expect(await store.dismissals.list('c')).toMatchObject([{ path: '/kafka', user: 'root' }]);
  expect(await store.recorder.current('c')).toMatchObject({ owner: 'owner', stopped: true });
});

test('the first four steps make the columns, keys and indexes that were released', async () => {
  const [released, migrated] = [newDataDir(), newDataDir()];
  await connectToStore(released).executeMultiple(SCHEMA_4);
  await (await openDatabase(migrated, MIGRATIONS.slice(0, 4))).close();
  const structureOf = (dataDir) =>
    connectToStore(dataDir)
      .batch(
        [
          'c.cid, c.name, c.type, c."notnull" OR c.pk, c.dflt_value, c.pk FROM tables, pragma_table_info(tables.name) AS c',
          'i.name, i."unique", c.seqno, c.name FROM tables, pragma_index_list(tables.name) AS i, pragma_index_info(i.name) AS c',
          'k."from", k."table", k."to", k.on_delete FROM tables, pragma_foreign_key_list(tables.name) AS k',
        ].map(
          (query) =>
            `WITH tables AS (SELECT name FROM sqlite_schema WHERE type = 'table') SELECT tables.name, ${query} ORDER BY 1, 2, 4`,
        ),
      )
      .then((results) => results.map(({ rows }) => rows.map((row) => Array.from(row))));
  expect(await structureOf(migrated)).toEqual(await structureOf(released));
});
