import { existsSync, linkSync, renameSync, rmSync } from "node:fs";
import { decodeEntry } from "@turnkeeper/core/adapter";
import { channelOf, isMalformed } from "@turnkeeper/scheduler";
import { damaged, unlessDamaged } from "../database/damage.js";
import { connectPrivately, databaseFile, openStopped, salvageFiles } from "../database/disk.js";
import { type Database, isBusy, truncateLog, type Value } from "../database/driver.js";
import { migrate, schemaVersion } from "../database/schema.js";
import { deleteForgottenRows, forgetJournal, requestPurge } from "../erasure/forget.js";
import { indexJournal } from "../journal/indexes.js";
import { type Conversation, ENTRY_ID, findConversation, SEQ } from "../journal/journal.js";

export interface Salvaged {
  /** How many conversations were copied whole. */
  kept: number;
  /** The damaged ones. They start afresh, as after a `forget`, but keep their memory files. */
  emptied: string[];
  /** Where the damaged file now is. The next erasure deletes it. */
  original: string;
}

type Named = { id: number; name: string };

/** Copies the selected rows of `table`, or none if one is on a damaged page. Returns whether it did. */
function copyRows(
  from: Database,
  to: Database,
  table: string,
  where = "1",
  ...values: Value[]
): boolean {
  const rows = unlessDamaged(() =>
    from.all<Record<string, Value>>(`SELECT * FROM ${table} WHERE ${where}`, ...values),
  );
  for (const row of (rows ?? []).map(Object.values)) {
    to.run(`INSERT INTO ${table} VALUES (${row.map(() => "?")})`, ...row);
  }
  return rows !== undefined;
}

/** Throws unless every entry is well formed. One of a later format is copied as it is. */
function copyEntries(
  from: Database,
  to: Database,
  { id, name, forgottenSeq, lastSeq }: Conversation,
): void {
  for (let seq = Math.max(forgottenSeq, 1); seq <= lastSeq; seq++) {
    const sql = `SELECT * FROM entries WHERE id = ${ENTRY_ID}`;
    const row = from.get<{ type: string; body: string; key?: string | null }>(sql, id, seq);
    if (!row) continue;
    try {
      decodeEntry(seq, row.body);
    } catch (error) {
      if (isMalformed(error)) throw damaged(name);
    }
    to.run(
      `INSERT INTO entries VALUES (${ENTRY_ID}, ?, ?, ?)`,
      id,
      seq,
      row.type,
      row.body,
      row.key ?? null,
    );
  }
}

type Head = Pick<Conversation, "lastSeq" | "forgottenSeq" | "dueAt">;

/** Reads a conversation's row. If that is damaged, the same facts are worked out from the journal. */
function readHead(from: Database, id: number): Head | undefined {
  const row = `SELECT last_seq AS lastSeq, forgotten_seq AS forgottenSeq, due_at AS dueAt
               FROM conversations WHERE id = ?`;
  // The conversation is made due, so that a holder works out its wake time.
  const journal = `SELECT coalesce(max(id ${SEQ}), 0) AS lastSeq, 0 AS dueAt,
                          coalesce(max(id ${SEQ}) FILTER (WHERE type = 'forgotten'), 0) AS forgottenSeq
                   FROM entries WHERE id > ${ENTRY_ID} AND id < ${ENTRY_ID}`;
  return (
    unlessDamaged(() => from.get<Head>(row, id)) ??
    unlessDamaged(() => from.get<Head>(journal, id, 0, id + 1, 0))
  );
}

/** Returns whether the conversation's journal was whole. */
function copyConversation(from: Database, to: Database, id: number, name: string): boolean {
  const old = readHead(from, id);
  to.run(
    "INSERT INTO conversations (id, name, channel, last_seq, forgotten_seq, due_at) VALUES (?, ?, ?, ?, ?, ?)",
    ...[id, name, channelOf(name), old?.lastSeq ?? 0, old?.forgottenSeq ?? 0, old?.dueAt ?? null],
  );
  const conversation = findConversation(to, name) as Conversation;
  copyRows(from, to, "keys", "conversation = ?", id);
  const whole =
    old &&
    unlessDamaged(() => {
      copyEntries(from, to, conversation);
      return true;
    });
  if (!whole) {
    forgetJournal(to, name);
    deleteForgottenRows(to, name);
    // Nobody asked for this conversation to be erased, so its other files stay.
    for (const table of ["erasures", "purges"]) to.run(`DELETE FROM ${table} WHERE name = ?`, name);
    return false;
  }
  copyRows(from, to, "checkpoints", "conversation = ?", id);
  // An entry of a later format cannot be indexed by this version.
  unlessDamaged(() => indexJournal(to, conversation));
  return true;
}

/** A damaged file is left out. */
function copyFiles(from: Database, to: Database, emptied: readonly string[]): void {
  const sql = "SELECT id, name FROM files WHERE complete AND name IS NOT NULL";
  for (const { id, name } of unlessDamaged(() => from.all<Named>(sql)) ?? []) {
    if (!emptied.includes(name) && copyRows(from, to, "file_parts", "file = ?", id))
      copyRows(from, to, "files", "id = ?", id);
  }
}

function copyAll(from: Database, to: Database, version: number): Omit<Salvaged, "original"> {
  // The table and its index each have every name, so one of them may be damaged.
  const conversations =
    unlessDamaged(() => from.all<Named>("SELECT id, name FROM conversations NOT INDEXED")) ??
    from.all<Named>("SELECT id, name FROM conversations ORDER BY name");
  const emptied = conversations
    .filter(({ id, name }) => !copyConversation(from, to, id, name))
    .map(({ name }) => name);
  for (const table of ["notes", "erasures"]) copyRows(from, to, table);
  if (version > 1) {
    copyRows(from, to, "partial_erasures");
    copyFiles(from, to, emptied);
    // A purge that the damage prevented still has to delete the damaged file.
    const purges = "SELECT name FROM purges WHERE name IS NOT NULL";
    for (const { name } of unlessDamaged(() => from.all<Named>(purges)) ?? [])
      requestPurge(to, name);
  }
  return { kept: conversations.length - emptied.length, emptied };
}

/** Replaces the file by a new one with all that can be read. An interruption leaves the old one. */
export function salvageFolder(dir: string): Salvaged {
  const path = databaseFile(dir);
  const [draft, original] = salvageFiles(dir);
  if (existsSync(original)) {
    throw new Error(`${original} is left from an earlier salvage. Move it away first.`);
  }
  const source = openStopped(dir, { upgrade: false });
  try {
    for (const file of [draft, `${draft}-journal`]) rmSync(file, { force: true });
    const target = connectPrivately(draft);
    let copied: ReturnType<typeof copyAll>;
    try {
      migrate(target, draft);
      // The old file must be whole without its log, and take no more writes.
      truncateLog(source.db);
      source.db.exec("BEGIN IMMEDIATE");
      copied = target.transaction("IMMEDIATE", () =>
        copyAll(source.db, target, schemaVersion(source.db, path)),
      );
      // The emptied conversations were copied in part before their damage was found.
      target.exec("VACUUM");
    } finally {
      target.close();
    }
    linkSync(path, original);
    for (const file of [`${path}-wal`, `${path}-shm`]) rmSync(file, { force: true });
    renameSync(draft, path);
    return { ...copied, original };
  } catch (cause) {
    rmSync(draft, { force: true });
    if (!isBusy(cause)) throw cause;
    throw new Error(`Another program is using ${path}. Close it first.`, { cause });
  } finally {
    source.close();
  }
}
