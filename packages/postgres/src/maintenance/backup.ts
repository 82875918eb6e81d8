import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { describeError } from "@turnkeeper/core/adapter";
import type { Database } from "../database/database.js";
import { passwordOf, secretsOf, urlForTools } from "../database/url.js";
import { hasTable, isInstalled } from "../schema/migrate.js";

// A backup must hold a note that the live store never gets, and pg_dump's archive cannot be edited.
// So the live store keeps the backup's time in `last_backup`, and one row in `original` that the
// archive leaves out. A store that has the time but not that row has been restored.

/** Writes the note that tells the bot of a restored backup, if this store is one. */
export async function markIfRestored(db: Database): Promise<void> {
  const s = db.schema;
  if (!(await hasTable(db, `${s}.original`))) return;
  await db.query(
    `WITH restored AS (
       DELETE FROM ${s}.last_backup WHERE NOT EXISTS (SELECT FROM ${s}.original) RETURNING at
     )
     INSERT INTO ${s}.notes
     SELECT 'turnkeeper', 'backup', convert_to(max(at)::text, 'UTF8') FROM restored HAVING count(*) > 0
     ON CONFLICT (channel, key) DO UPDATE SET value = excluded.value`,
  );
}

/** Runs `pg_dump` on the store's schema, whatever its version. */
export async function backup(db: Database, url: string, file: string): Promise<void> {
  const s = db.schema;
  if (!(await isInstalled(db)))
    throw new Error("This database has no Turnkeeper store to back up. Check its URL.");
  await markIfRestored(db);
  await db.query(`
    CREATE TABLE IF NOT EXISTS ${s}.last_backup (at bigint PRIMARY KEY);
    CREATE TABLE IF NOT EXISTS ${s}.original (present boolean PRIMARY KEY);
    INSERT INTO ${s}.original VALUES (true) ON CONFLICT DO NOTHING;
    DELETE FROM ${s}.last_backup;
    INSERT INTO ${s}.last_backup VALUES (${Date.now()})`);

  const password = passwordOf(url);
  const env = { ...process.env, ...(password && { PGPASSWORD: password }) };
  const contents = ["--format=custom", `--schema=${s}`, `--exclude-table-data=${s}.original`];
  const args = [...contents, "--no-password", `--file=${file}`, `--dbname=${urlForTools(url)}`];
  try {
    await promisify(execFile)("pg_dump", args, { env });
  } catch (error) {
    const { code, stderr } = Object(error);
    const reason =
      code === "ENOENT" ? "It is not on the PATH." : describeError(stderr, secretsOf(url));
    throw new Error(
      `pg_dump failed. ${reason.trim()}\nA backup needs PostgreSQL's client tools, no older than the server.`,
    );
  }
}
