import { constants, copyFile, realpath, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { DatabaseSync, type DatabaseSyncInstance } from "@photostructure/sqlite";
import { parseJson } from "@turnkeeper/core/internal";
import { MAX_ROW_BYTES } from "@turnkeeper/session-memory/internal";
import * as z from "zod";
import { withScratch, zstd } from "./zstd.js";

/** An OpenClaw agent's database. */
export interface AgentDatabase {
  entries: { key: string; entry: unknown }[];
  transcripts: { id: string; key: string }[];
  muteRuns: ReadonlySet<string>;
  /** A corrupt row is `undefined`. So is the whole result, if this Node cannot decompress a row. */
  rows(id: string): unknown[] | undefined;
}

const COPY_ATTEMPTS = 5;

/** Even a read-only connection writes side files beside a WAL database, so we open a copy. */
async function snapshot(path: string, copy: string): Promise<void> {
  const clone = (suffix: string): Promise<void> =>
    copyFile(path + suffix, copy + suffix, constants.COPYFILE_FICLONE);
  for (let attempt = 0; attempt < COPY_ATTEMPTS; attempt++) {
    const before = await stat(path, { bigint: true });
    await rm(`${copy}-wal`, { force: true });
    await clone("");
    await clone("-wal").catch((error) => {
      if (error.code !== "ENOENT") throw error;
    });
    // Only a checkpoint changes the main file, and would leave the two copies out of step.
    if ((await stat(path, { bigint: true })).mtimeNs === before.mtimeNs) return;
  }
  throw new Error("It kept changing while it was copied. Stop the gateway, and try again.");
}

const pairSchema = z.object({ id: z.string(), value: z.string() });
const eventSchema = z.object({
  event_json: z.string().nullable(),
  event_zstd: z.instanceof(Uint8Array).nullish(),
});

function unpack(packed: Uint8Array): string {
  try {
    return zstd?.zstdDecompressSync(packed, { maxOutputLength: MAX_ROW_BYTES }).toString() ?? "";
  } catch {
    return "";
  }
}

function readAgentDatabase(connection: DatabaseSyncInstance): AgentDatabase {
  const pairs = (sql: string): z.infer<typeof pairSchema>[] =>
    z.array(pairSchema).parse(connection.prepare(sql).all());
  const tables = pairs("SELECT name AS id, type AS value FROM sqlite_master").map(({ id }) => id);
  if (!tables.includes("transcript_events")) {
    throw new Error("It has no transcripts. Give an agent's openclaw-agent.sqlite.");
  }
  const from = (table: string, id: string, value: string): z.infer<typeof pairSchema>[] =>
    tables.includes(table) ? pairs(`SELECT ${id} AS id, ${value} AS value FROM ${table}`) : [];
  const keys = new Map(
    from("session_windows", "session_id", "session_key").map(({ id, value }) => [id, value]),
  );
  const outcomes = from("message_tool_run_outcomes", "run_id", "outcome");
  const events = connection.prepare(
    "SELECT * FROM transcript_events WHERE session_id = ? ORDER BY seq",
  );
  return {
    entries: from("session_nodes", "session_key", "entry_json").map(({ id, value }) => ({
      key: id,
      entry: parseJson(value),
    })),
    transcripts: from("transcript_events", "DISTINCT session_id", "''").map(({ id }) => ({
      id,
      key: keys.get(id) ?? id,
    })),
    muteRuns: new Set(outcomes.filter(({ value }) => value === "mute").map(({ id }) => id)),
    rows(id: string): unknown[] | undefined {
      const rows = z.array(eventSchema).parse(events.all(id));
      // With rows missing, a delivered answer could look lost.
      if (!zstd && rows.some((row) => row.event_zstd)) return undefined;
      return rows.map((row) =>
        parseJson(row.event_zstd ? unpack(row.event_zstd) : (row.event_json ?? "")),
      );
    },
  };
}

export function withDatabase<T>(
  path: string,
  use: (database: AgentDatabase) => T | Promise<T>,
): Promise<T> {
  return withScratch(async (folder) => {
    const copy = join(folder, "copy.sqlite");
    await snapshot(await realpath(path), copy);
    const connection = new DatabaseSync(copy);
    try {
      connection.exec("BEGIN");
      const database = readAgentDatabase(connection);
      // The copy stays readable while it is open. Deleting it now means that an interrupted audit leaves no chats behind.
      if (process.platform !== "win32") await rm(folder, { recursive: true });
      return await use(database);
    } finally {
      connection.close();
    }
  });
}
