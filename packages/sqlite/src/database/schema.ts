import type { Database } from "./driver.js";

/** "TKPR", in the file's header. */
const APPLICATION_ID = 0x544b5052;

/** Step N takes a database from version N to N + 1. Add steps; never edit a released one. */
const MIGRATIONS: readonly string[] = [
  `CREATE TABLE conversations (
     id INTEGER PRIMARY KEY,
     name TEXT NOT NULL UNIQUE,
     channel TEXT NOT NULL,
     last_seq INTEGER NOT NULL DEFAULT 0,
     forgotten_seq INTEGER NOT NULL DEFAULT 0,
     -- When it next has work. It stays set during a hold, so a crash needs no recovery.
     due_at REAL
   );
   CREATE INDEX conversations_due ON conversations (channel, due_at) WHERE due_at IS NOT NULL;

   -- id is (conversation << 32) | seq, so that a journal is one range here and in words.
   CREATE TABLE entries (id INTEGER PRIMARY KEY, type TEXT NOT NULL, body TEXT NOT NULL);
   CREATE INDEX entries_type ON entries (id >> 32, type);
   CREATE VIRTUAL TABLE words USING fts5 (
     terms, content = '', contentless_delete = 1, detail = none, tokenize = 'porter ascii'
   );

   CREATE TABLE checkpoints (
     conversation INTEGER PRIMARY KEY, seq INTEGER NOT NULL, state TEXT NOT NULL
   );
   CREATE TABLE keys (
     conversation INTEGER, key TEXT, PRIMARY KEY (conversation, key)
   ) WITHOUT ROWID;
   CREATE TABLE notes (
     channel TEXT, key TEXT, value TEXT NOT NULL, PRIMARY KEY (channel, key)
   ) WITHOUT ROWID;
   -- Forgotten conversations whose files the worker has yet to erase.
   CREATE TABLE erasures (name TEXT PRIMARY KEY, seq INTEGER NOT NULL) WITHOUT ROWID;`,

  // `types` and `words` index a journal up to its `indexed_seq`. Whole words serve every language.
  `ALTER TABLE conversations ADD indexed_seq INTEGER NOT NULL DEFAULT 0;
   -- Its last_seq at the latest rewrite. A checkpoint up to there may hold the old text.
   ALTER TABLE conversations ADD rewritten_seq INTEGER NOT NULL DEFAULT 0;
   -- Whether nobody waits for the work that is due at due_at.
   ALTER TABLE conversations ADD housekeeping INTEGER NOT NULL DEFAULT 0;
   DROP INDEX conversations_due;
   CREATE INDEX conversations_due ON conversations (channel, housekeeping, due_at)
     WHERE due_at IS NOT NULL;

   ALTER TABLE entries ADD key TEXT;
   DROP INDEX entries_type;
   CREATE TABLE types (
     conversation INTEGER, type TEXT, seq INTEGER, PRIMARY KEY (conversation, type, seq)
   ) WITHOUT ROWID;
   DROP TABLE words;
   CREATE TABLE words (
     conversation INTEGER, word TEXT, seq INTEGER, PRIMARY KEY (conversation, word, seq)
   ) WITHOUT ROWID;

   -- name is the conversation's, or NULL once the file is dropped. Its parts are written and
   -- deleted one at a time.
   CREATE TABLE files (
     id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, key TEXT NOT NULL, at REAL NOT NULL,
     complete INTEGER NOT NULL DEFAULT 0
   );
   CREATE INDEX files_name ON files (name, key);
   CREATE TABLE file_parts (
     file INTEGER, part INTEGER, data BLOB NOT NULL, PRIMARY KEY (file, part)
   );

   -- Erasures for which the worker has yet to call onErased.
   CREATE TABLE partial_erasures (name TEXT, seq INTEGER, PRIMARY KEY (name, seq)) WITHOUT ROWID;
   -- Forgotten conversations whose earlier rows may still be in this file.
   CREATE TABLE purges (name TEXT PRIMARY KEY, seq INTEGER NOT NULL) WITHOUT ROWID;`,

  // `purges` lists the conversations whose erased text may still be in the files. A request gets a
  // higher id than any before it. The row with no name clears what earlier versions left behind.
  `ALTER TABLE purges RENAME TO old_purges;
   CREATE TABLE purges (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE);
   INSERT INTO purges (name) SELECT name FROM old_purges;
   INSERT INTO purges (name) SELECT NULL WHERE EXISTS (SELECT 1 FROM conversations);
   DROP TABLE old_purges;
   -- The rows that each entry has in words, as a JSON list. An erasure cannot work them out from the
   -- text, since another version of Node or Turnkeeper may have split the text differently.
   CREATE TABLE entry_words (id INTEGER PRIMARY KEY, words TEXT NOT NULL);
   -- The indexes are made afresh, with those lists and with each entry's references.
   DELETE FROM words;
   DELETE FROM types;
   UPDATE conversations SET indexed_seq = max(forgotten_seq - 1, 0);`,
];

export const SCHEMA_VERSION: number = MIGRATIONS.length;

export const foreignFile = (path: string): Error =>
  new Error(
    `${path} is not a Turnkeeper database, or its first page is damaged. Restore it from a backup, move it away, or choose another folder.`,
  );

/** Changes nothing, and throws if the file is someone else's or from a later Turnkeeper. */
export function schemaVersion(db: Database, path: string): number {
  const header = db.get<{ id: number; version: number; objects: number }>(
    `SELECT application_id AS id, user_version AS version,
            (SELECT count(*) FROM sqlite_schema) AS objects
     FROM pragma_application_id, pragma_user_version`,
  );
  if (header?.id === 0 && header.version === 0 && header.objects === 0) return 0;
  if (header?.id !== APPLICATION_ID) throw foreignFile(path);
  if (header.version > SCHEMA_VERSION) {
    throw new Error(
      `${path} has schema version ${header.version}, and this Turnkeeper knows up to version ${SCHEMA_VERSION}. Upgrade Turnkeeper.`,
    );
  }
  return header.version;
}

/** Whether the file may hold text that has been erased. Before version 3, any file may. */
export const awaitsPurge = (db: Database, path: string): boolean =>
  schemaVersion(db, path) < 3 || db.get("SELECT 1 FROM purges") !== undefined;

export function migrate(db: Database, path: string): void {
  if (schemaVersion(db, path) === SCHEMA_VERSION) return;
  db.transaction("IMMEDIATE", () => {
    // The version is read again under the lock, since another process may have been first.
    for (const step of MIGRATIONS.slice(schemaVersion(db, path))) db.exec(step);
    db.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${SCHEMA_VERSION}`);
  });
}
