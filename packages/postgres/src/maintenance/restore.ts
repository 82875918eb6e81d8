import {
  isSharedJournal,
  type TransferConversation,
  type TransferRow,
  type Transferred,
} from "@turnkeeper/core/adapter";
import { channelOf, type Row } from "@turnkeeper/scheduler";
import type { Database, Query } from "../database/database.js";
import { insertFile } from "../journal/files.js";
import {
  decodeRows,
  delayUntil,
  digestOf,
  packCheckpoint,
  packEntries,
} from "../journal/journal.js";

type Part = Extract<TransferRow, { kind: "entries" | "keys" | "file" }>;

/** Thrown to roll a conversation back. */
class Conflict extends Error {}

/**
 * Copies what the target lacks of one conversation, and returns whether it lacked any entry. The
 * two are the same conversation if they overlap, and agree wherever they do.
 */
async function restoreConversation(
  query: Query,
  s: string,
  head: TransferConversation,
  parts: AsyncIterable<Part>,
  machine: string,
): Promise<boolean> {
  const name = head.conversation;
  await query(
    `INSERT INTO ${s}.conversations (name, channel) VALUES ($1, $2) ON CONFLICT DO NOTHING`,
    [name, channelOf(name)],
  );
  const [target] = await query<{ id: string; targetSeq: number }>(
    `SELECT id, last_seq AS "targetSeq" FROM ${s}.conversations WHERE name = $1 FOR UPDATE`,
    [name],
  );
  if (!target) throw new Conflict();
  const { id, targetSeq } = target;
  let related = targetSeq === 0;
  let grew = false;

  for await (const part of parts) {
    if (part.kind === "keys") {
      await query(`INSERT INTO ${s}.keys SELECT $1, unnest($2::bytea[]) ON CONFLICT DO NOTHING`, [
        id,
        part.keys.map(digestOf),
      ]);
      continue;
    }
    if (part.kind === "file") {
      // A target that had the whole journal may have sent the file already, and dropped it.
      if (grew) await query(insertFile(s), [name, part.id, new Date(part.at), part.data]);
      continue;
    }
    const shared = part.entries.filter(({ seq }) => seq <= targetSeq);
    if (shared.length > 0) {
      const theirs = await query<Row>(
        `SELECT seq, body FROM ${s}.entries WHERE conversation = $1 AND seq = ANY ($2) ORDER BY seq`,
        [id, shared.map(({ seq }) => seq)],
      );
      related = shared.every(({ body }, index) => theirs[index]?.body === body);
    }
    if (!related) throw new Conflict();
    const fresh = part.entries.slice(shared.length);
    if (!fresh[0]) continue;
    // This throws an error that names an unreadable entry without quoting it.
    decodeRows(name, fresh);
    await query(`SELECT ${s}.add_entries($1, $2, $3)`, [id, targetSeq, packEntries(fresh)]);
    grew = true;
  }

  const { lastSeq = 0 } = head;
  if (!grew && (targetSeq > 0 || lastSeq === 0)) return false;
  await query(`UPDATE ${s}.conversations SET last_seq = greatest(last_seq, $2) WHERE id = $1`, [
    id,
    lastSeq,
  ]);
  await query(`SELECT ${s}.save_checkpoint($1, $2, $3)`, [id, ...packCheckpoint(head.checkpoint)]);
  if (head.wakeAt !== undefined) {
    await query(`SELECT ${s}.schedule($1, statement_timestamp() + $2, NULL, $3)`, [
      id,
      delayUntil(head.wakeAt),
      head.housekeeping === true,
    ]);
  }
  if (head.erase) {
    await query(
      `INSERT INTO ${s}.erasures SELECT $1, $2, coalesce(min(seq), 0) FROM ${s}.entries WHERE conversation = $3
       ON CONFLICT DO NOTHING`,
      [machine, name, id],
    );
  }
  if (head.erased?.length) {
    await query(
      `INSERT INTO ${s}.partial_erasures SELECT $1, $2, unnest($3::int[]) ON CONFLICT DO NOTHING`,
      [machine, name, head.erased],
    );
  }
  return true;
}

/** Each conversation is one transaction, so an interruption leaves it whole or absent. */
export async function restore(
  db: Database,
  machine: string,
  rows: AsyncIterable<TransferRow>,
): Promise<Transferred> {
  const result: Transferred = { copied: 0, unchanged: 0, conflicts: [] };
  const iterator = rows[Symbol.asyncIterator]();
  let row: TransferRow | undefined;
  const advance = async (): Promise<TransferRow | undefined> => {
    const next = await iterator.next();
    return next.done ? undefined : next.value;
  };
  async function* parts(): AsyncGenerator<Part> {
    for (
      row = await advance();
      row && row.kind !== "conversation" && row.kind !== "note";
      row = await advance()
    ) {
      yield row;
    }
  }

  async function copy(head: TransferConversation): Promise<void> {
    try {
      const grew = await db.transaction((query) =>
        restoreConversation(query, db.schema, head, parts(), machine),
      );
      if (!isSharedJournal(head.conversation)) result[grew ? "copied" : "unchanged"] += 1;
    } catch (error) {
      if (!(error instanceof Conflict)) throw error;
      result.conflicts.push(head.conversation);
      for await (const _skipped of parts());
    }
  }

  try {
    row = await advance();
    while (row) {
      if (row.kind === "conversation") await copy(row);
      else if (row.kind === "note") {
        // A note that the target has is at least as new.
        await db.query(
          `INSERT INTO ${db.schema}.notes VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
          [row.channel, Buffer.from(row.key), Buffer.from(row.value)],
        );
        row = await advance();
      } else throw new Error(`The rows to restore have ${row.kind} outside any conversation.`);
    }
  } finally {
    await iterator.return?.();
  }
  return result;
}
