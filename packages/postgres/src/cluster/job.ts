import {
  type Checkpoint,
  decodeEntry,
  encodeEntry,
  type Loaded,
  type NewEntry,
} from "@turnkeeper/core/adapter";
import {
  type Appended,
  channelOf,
  type HoldState,
  type Job,
  type Outcome,
} from "@turnkeeper/scheduler";
import { untilAny } from "@turnkeeper/waiting";
import { isOutage } from "../database/database.js";
import {
  delayUntil,
  loadJournal,
  packCheckpoint,
  packEntries,
  readEntries,
} from "../journal/journal.js";
import type { Context } from "./context.js";
import type { Lease } from "./leases.js";

/** A nearer wake time gets a timer. A later one is found by a heartbeat, up to half a second late. */
const SOON_MS = 2000;

/** The reads and writes of a claimed conversation. Each write checks that the lease still stands. */
export function jobCalls(
  { db, self, faults, look }: Context,
  lease: Lease,
): Pick<Job, "load" | "append" | "release"> {
  const s = db.schema;
  const { name } = lease;
  const fence = [name, lease.id];
  const APPEND = `SELECT ${s}.append($1, $2, $3, $4, $5, $6) AS last`;
  const CHECK = `SELECT last_seq AS last FROM ${s}.conversations JOIN ${s}.jobs USING (name)
                 WHERE name = $1 AND lease = $2`;
  /** Numbers the appends, so that the database applies a repeated one only once. */
  let step = 0;

  async function append(
    { given, lost, lose }: HoldState,
    newEntries: readonly NewEntry[],
    checkpoint?: Checkpoint,
    signal?: AbortSignal,
  ): Promise<Appended | undefined> {
    const bodies = newEntries.map(encodeEntry);
    const packed = packEntries(bodies.map((body) => ({ body })));
    const [sql, values] =
      bodies.length === 0 && !checkpoint
        ? [CHECK, fence]
        : [APPEND, [...fence, ++step, packed, ...packCheckpoint(checkpoint)]];
    let mayBeWritten = false;
    const attempt = (): Promise<{ last: number | null }[]> =>
      db.once<{ last: number | null }>(sql, values).catch((error: unknown) => {
        mayBeWritten ||= isOutage(error);
        throw error;
      });
    try {
      const [row] = await untilAny([lost, signal ?? lost], (giveUp) =>
        db.retryOutages(attempt, giveUp),
      );
      mayBeWritten = true;
      const lastSeq = row?.last ?? undefined;
      if (lastSeq === undefined) return undefined;
      const entries =
        lastSeq === given + bodies.length
          ? bodies.map((body, index) => decodeEntry(given + index + 1, body))
          : await readEntries(db, name, { after: given, before: lastSeq + 1 });
      // A `rewrite` takes entries away, and so does a `forget`, which ends the lease too.
      const isForgotten =
        entries.length < lastSeq - given && (await db.query(CHECK, fence)).length === 0;
      return isForgotten ? undefined : { entries, lastSeq };
    } catch (error) {
      // A rejection promises that nothing was written, unless the hold is gone.
      if (mayBeWritten) lose();
      throw error;
    }
  }

  return {
    load: (limit: number): Promise<Loaded> => loadJournal(db, name, undefined, limit),
    append,
    async release({ given, release = { wakeAt: 0 }, failures }: Outcome): Promise<void> {
      const { checkpoint, wakeAt, housekeeping = false } = release;
      // A `close` makes the jobs of its remaining leases due at once, which would lose `wakeAt`.
      lease.drop();
      await db.query(`SELECT ${s}.release($1, $2, $3, $4, $5, $6, $7, $8, $9)`, [
        ...fence,
        given,
        ...packCheckpoint(checkpoint),
        delayUntil(wakeAt),
        faults.setAside.has(name) ? null : self.node,
        failures,
        housekeeping,
      ]);
      const wait = (wakeAt ?? Infinity) - Date.now();
      // The server began the delay a moment after it was worked out, so the timer waits a little longer.
      if (wakeAt && wait < SOON_MS)
        setTimeout(look, Math.max(wait, 0) + 20, channelOf(name)).unref();
    },
  };
}
