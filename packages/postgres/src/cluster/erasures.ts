import { type Erasure, waitForErasure } from "@turnkeeper/scheduler";
import type { Database } from "../database/database.js";
import { ALIVE } from "./route.js";

/** SQL for every erasure that waits for the machine which `parameter` names. */
export const erasuresOf = (s: string, parameter: string): string =>
  `SELECT 'erasures' AS kind, conversation, seq FROM ${s}.erasures WHERE machine = ${parameter} UNION ALL
   SELECT 'partial_erasures', conversation, seq FROM ${s}.partial_erasures WHERE machine = ${parameter}`;

export const pendingErasures = (db: Database, machine: string, name: string): Promise<Erasure[]> =>
  db.query<Erasure>(
    `SELECT kind, seq FROM (${erasuresOf(db.schema, "$1")}) e WHERE conversation = $2 ORDER BY seq`,
    [machine, name],
  );

export async function deleteErasure(
  db: Database,
  machine: string,
  name: string,
  { kind, seq }: Erasure,
): Promise<void> {
  const sql = `DELETE FROM ${db.schema}.${kind} WHERE machine = $1 AND conversation = $2 AND seq = $3`;
  await db.query(sql, [machine, name, seq]);
}

/** Waits a few seconds for every running machine to erase its files. */
export function waitForMachines(
  db: Database,
  kind: Erasure["kind"],
  name: string,
  closing: AbortSignal,
): Promise<void> {
  const sql = `SELECT FROM ${db.schema}.${kind} e JOIN ${db.schema}.machines m ON m.name = e.machine
               WHERE conversation = $1 AND ${ALIVE}`;
  return waitForErasure(async () => (await db.query(sql, [name])).length > 0, closing);
}
