import type { Checkpoint, TransferRow } from "@turnkeeper/core/adapter";
import { openStopped } from "../database/disk.js";
import type { Database, Value } from "../database/driver.js";
import { listFiles, readFile } from "../journal/files.js";
import { ENTRY_ID, SEQ } from "../journal/journal.js";

const BATCH = 200;

/** Reads batch after batch, each starting past the last row of the one before. */
function* batches<Row>(
  db: Database,
  sql: string,
  values: (last: Row | undefined) => Value[],
): Generator<Row[]> {
  const next = (last?: Row): Row[] => db.all<Row>(`${sql} LIMIT ${BATCH}`, ...values(last));
  for (let rows = next(); rows.length > 0; rows = next(rows.at(-1))) yield rows;
}

interface Head {
  id: number;
  name: string;
  lastSeq: number;
  forgottenSeq: number;
  dueAt: number | null;
  housekeeping: number;
  erase: number;
}

async function* conversationRows(db: Database, head: Head): AsyncGenerator<TransferRow> {
  const { id, name, lastSeq, forgottenSeq, dueAt, housekeeping, erase } = head;
  const erased = "SELECT seq FROM partial_erasures WHERE name = ?";
  yield {
    kind: "conversation",
    conversation: name,
    lastSeq,
    checkpoint: db.get<Checkpoint>("SELECT seq, state FROM checkpoints WHERE conversation = ?", id),
    wakeAt: dueAt ?? undefined,
    housekeeping: housekeeping === 1,
    erase: erase === 1,
    erased: db.all<{ seq: number }>(erased, name).map(({ seq }) => seq),
  };
  for (const rows of batches<{ seq: number; body: string; key: string | null }>(
    db,
    `SELECT id ${SEQ} AS seq, body, key FROM entries
     WHERE id > ${ENTRY_ID} AND id <= ${ENTRY_ID} ORDER BY id`,
    (last) => [id, last?.seq ?? Math.max(forgottenSeq - 1, 0), id, lastSeq],
  )) {
    const entries = rows.map(({ seq, body, key }) => ({
      seq,
      body,
      key: key ? String(JSON.parse(key)) : undefined,
    }));
    yield { kind: "entries", entries };
  }
  for (const keys of batches<{ key: string }>(
    db,
    "SELECT key FROM keys WHERE conversation = ? AND key > ? ORDER BY key",
    (last) => [id, last?.key ?? ""],
  )) {
    yield { kind: "keys", keys: keys.map(({ key }) => String(JSON.parse(key))) };
  }
  for (const file of listFiles(db, name)) {
    const data = await readFile(db, name, file.id);
    if (data) yield { kind: "file", ...file, data };
  }
}

async function* allRows(db: Database): AsyncGenerator<TransferRow> {
  for (const notes of batches<{ channel: string; key: string; value: string }>(
    db,
    "SELECT channel, key, value FROM notes WHERE (channel, key) > (?, ?) ORDER BY channel, key",
    (last) => [last?.channel ?? "", last?.key ?? ""],
  )) {
    for (const note of notes) yield { kind: "note", ...note };
  }
  for (const heads of batches<Head>(
    db,
    `SELECT *, last_seq AS lastSeq, forgotten_seq AS forgottenSeq, due_at AS dueAt,
            name IN (SELECT name FROM erasures) AS erase
     FROM conversations WHERE id > ? ORDER BY id`,
    (last) => [last?.id ?? 0],
  )) {
    for (const head of heads) yield* conversationRows(db, head);
  }
}

export async function* dumpFolder(dir: string): AsyncGenerator<TransferRow> {
  const disk = openStopped(dir);
  try {
    // Other processes can still record and forget, so everything is read in one transaction.
    disk.db.exec("BEGIN");
    yield* allRows(disk.db);
  } finally {
    disk.close();
  }
}
