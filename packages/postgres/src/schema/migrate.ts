import type { Database } from "../database/database.js";
import { version1 } from "./version-1.js";
import { version2 } from "./version-2.js";
import { version3 } from "./version-3.js";

/** Step N takes a schema from version N to N + 1. Add steps; never edit a released one. */
const STEPS = [version1, version2, version3];

const versionTable = ({ schema }: Database): string => `${schema}.turnkeeper_version`;

export const hasTable = async (db: Database, table: string): Promise<boolean> =>
  (await db.query("SELECT WHERE to_regclass($1) IS NOT NULL", [table])).length > 0;

export const isInstalled = (db: Database): Promise<boolean> => hasTable(db, versionTable(db));

export async function migrate(db: Database, name: string): Promise<void> {
  const s = db.schema;
  const steps = STEPS.map((step) => step(s, name));
  const table = versionTable(db);

  async function isCurrent(): Promise<boolean> {
    const [server] = await db.query<{ encoding: string }>(
      "SELECT getdatabaseencoding() AS encoding",
    );
    if (server?.encoding !== "UTF8") {
      throw new Error(
        `The database's encoding is ${server?.encoding}, which cannot hold every message. Create it with ENCODING 'UTF8'.`,
      );
    }
    if (!(await isInstalled(db))) return false;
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
  // One message is one transaction, so a paused process cannot keep the lock.
  await db.query(`
    SELECT pg_advisory_xact_lock(hashtextextended('turnkeeper ${name}', 0));
    -- Reading a table refreshes this connection's view of the catalog, which the wait does not.
    SELECT FROM pg_namespace LIMIT 0;
    CREATE SCHEMA IF NOT EXISTS ${s};
    CREATE TABLE IF NOT EXISTS ${table} AS SELECT 0 AS version;
    ${guarded.join("\n")}`);
  await isCurrent();
}
