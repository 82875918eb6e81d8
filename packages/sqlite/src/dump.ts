import type { Checkpoint, TransferRow } from "@turnkeeper/core/adapter";
import { openStopped } from "./disk.js";
import type { Database, Value } from "./driver.js";
import { ENTRY_ID, SEQ } from "./journal.js";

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
  dueAt: number | null;
  erase: number;
}

function* conversationRows(db: Database, head: Head): Generator<TransferRow> {
  const { id, name, lastSeq, dueAt, erase } = head;
  yield {
    kind: "conversation",
    conversation: name,
    checkpoint: db.get<Checkpoint>("SELECT seq, state FROM checkpoints WHERE conversation = ?", id),
    wakeAt: dueAt ?? undefined,
    erase: erase === 1,
  };
  for (const entries of batches<{ seq: number; body: string }>(
    db,
    `SELECT id ${SEQ} AS seq, body FROM entries
     WHERE id > ${ENTRY_ID} AND id <= ${ENTRY_ID} ORDER BY id`,
    (last) => [id, last?.seq ?? 0, id, lastSeq],
  )) {
    yield { kind: "entries", entries };
  }
  for (const keys of batches<{ key: string }>(
    db,
    "SELECT key FROM keys WHERE conversation = ? AND key > ? ORDER BY key",
    (last) => [id, last?.key ?? ""],
  )) {
    yield { kind: "keys", keys: keys.map(({ key }) => String(JSON.parse(key))) };
  }
}

function* allRows(db: Database): Generator<TransferRow> {
  for (const heads of batches<Head>(
    db,
    `SELECT id, name, last_seq AS lastSeq, due_at AS dueAt, name IN (SELECT name FROM erasures) AS erase
     FROM conversations WHERE id > ? ORDER BY id`,
    (last) => [last?.id ?? 0],
  )) {
    for (const head of heads) yield* conversationRows(db, head);
  }
  for (const notes of batches<{ channel: string; key: string; value: string }>(
    db,
    "SELECT channel, key, value FROM notes WHERE (channel, key) > (?, ?) ORDER BY channel, key",
    (last) => [last?.channel ?? "", last?.key ?? ""],
  )) {
    for (const note of notes) yield { kind: "note", ...note };
  }
}

export async function* dumpFolder(dir: string): AsyncGenerator<TransferRow> {
  const disk = openStopped(dir);
  try {
    // One snapshot, since `record` and `forget` need no lock.
    disk.db.exec("BEGIN");
    yield* allRows(disk.db);
  } finally {
    disk.close();
  }
}
