import type { Database } from "./database.js";
import { migrations } from "./schema.js";

export async function migrate(db: Database, name: string): Promise<void> {
  const s = db.schema;
  const steps = migrations(s, name);
  const table = `${s}.turnkeeper_version`;

  async function isCurrent(): Promise<boolean> {
    const [server] = await db.query<{ installed: boolean; encoding: string }>(
      "SELECT to_regclass($1) IS NOT NULL AS installed, getdatabaseencoding() AS encoding",
      [table],
    );
    if (server?.encoding !== "UTF8") {
      throw new Error(
        `The database's encoding is ${server?.encoding}, which cannot hold every message. Create it with ENCODING 'UTF8'.`,
      );
    }
    if (!server.installed) return false;
    const [row] = await db.query<{ version: number }>(`SELECT version FROM ${table}`);
    if (row && row.version > steps.length) {
      throw new Error(
        `Schema ${s} has version ${row.version}, and this Turnkeeper knows up to version ${steps.length}. Upgrade Turnkeeper.`,
      );
    }
    return row?.version === steps.length;
  }

  if (await isCurrent()) return;
  const guarded = steps.map(
    (step, from) => `DO $migrate$ BEGIN
      IF (SELECT version FROM ${table}) = ${from} THEN
        EXECUTE $step$ ${step} $step$;
        UPDATE ${table} SET version = ${from + 1};
      END IF;
    END $migrate$;`,
  );
  // Sent as one message, it is one transaction, and the lock never waits on this process.
  await db.query(`
    SELECT pg_advisory_xact_lock(hashtextextended('turnkeeper ${name}', 0));
    -- Reading a table refreshes this connection's view of the catalog, which the wait does not.
    SELECT FROM pg_namespace LIMIT 0;
    CREATE SCHEMA IF NOT EXISTS ${s};
    CREATE SCHEMA IF NOT EXISTS ${name}_jobs;
    CREATE TABLE IF NOT EXISTS ${table} AS SELECT 0 AS version;
    ${guarded.join("\n")}`);
  await isCurrent();
}
