import {
  type Checkpoint,
  decodeEntry,
  type Entry,
  encodeEntry,
  type Hold,
  type NewEntry,
  type Release,
} from "@turnkeeper/core/adapter";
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
import type { Job } from "./jobs.js";
import type { Lease } from "./leases.js";

/** The store's side of a hold. */
export interface HoldControl {
  /** The last `seq` when it was claimed. */
  claimedAt: number;
  /** Loads the journal. */
  open(): Promise<Hold>;
  /** Tells the holder, if it has not been given `seq`. */
  recorded(seq: number): void;
  lose(): void;
  /** Gives up the lease. After `failures`, even entries that the holder never saw wait for `wakeAt`. */
  end(release: Release, failures?: number): Promise<void>;
}

export function createHold({ db, self, damage }: Context, claimed: Job, lease: Lease): HoldControl {
  const s = db.schema;
  const { name } = claimed;
  const fence = [name, lease.id];
  const lost = new AbortController();
  const listeners: (() => void)[] = [];
  let given = claimed.lastSeq;
  let known = given;
  let step = 0;
  let ended = false;
  let appending: Promise<unknown> = Promise.resolve();

  const lostError = (): Error => new Error(`The hold on ${name} has ended.`);
  function lose(): void {
    if (!ended) lost.abort(lostError());
  }
  if (lease.lost.aborted) lose();
  lease.lost.addEventListener("abort", lose);

  // After any append in flight, which may bring the entry with it.
  const tell = (listener: () => void): void =>
    void appending.then(() => {
      if (known > given && !ended && !lost.signal.aborted) queueMicrotask(listener);
    });

  async function write(
    entries: readonly NewEntry[],
    checkpoint: Checkpoint | undefined,
    giveUp: AbortSignal,
  ): Promise<Entry[]> {
    if (lost.signal.aborted) throw lostError();
    const bodies = entries.map(encodeEntry);
    const values = [
      ...fence,
      ++step,
      packEntries(bodies.map((body) => ({ body }))),
      ...packCheckpoint(checkpoint),
    ];
    const sql = `SELECT ${s}.append($1, $2, $3, $4, $5, $6) AS last`;
    const check = `SELECT last_seq AS last FROM ${s}.conversations JOIN ${s}.jobs USING (name)
                   WHERE name = $1 AND lease = $2`;
    let mayBeWritten = false;
    try {
      const [row] = await db.persist(async () => {
        try {
          type Last = { last: number | null };
          const onlyChecks = bodies.length === 0 && !checkpoint;
          return await (onlyChecks ? db.once<Last>(check, fence) : db.once<Last>(sql, values));
        } catch (error) {
          mayBeWritten ||= isOutage(error);
          throw error;
        }
      }, giveUp);
      mayBeWritten = true;
      if (row?.last == null) throw lostError();
      const fresh =
        row.last === given + bodies.length
          ? bodies.map((body, index) => decodeEntry(given + index + 1, body))
          : await readEntries(db, name, { after: given, before: row.last + 1 });
      // A `rewrite` takes entries away, and so does a `forget`, which ends the lease too.
      if (fresh.length < row.last - given && (await db.query(check, fence)).length === 0)
        throw lostError();
      given = row.last;
      return fresh;
    } catch (error) {
      damage.note(name, error);
      // A rejection promises that nothing was written, unless the hold is gone.
      if (mayBeWritten) lose();
      throw error;
    }
  }

  return {
    claimedAt: claimed.lastSeq,
    async open(): Promise<Hold> {
      const loaded = await loadJournal(db, name);
      given = Math.max(given, loaded.entries.at(-1)?.seq ?? 0);
      return {
        ...loaded,
        conversation: name,
        machine: self.machine,
        lost: lost.signal,
        append(
          entries: readonly NewEntry[],
          checkpoint?: Checkpoint,
          signal?: AbortSignal,
        ): Promise<Entry[]> {
          if (ended) return Promise.reject(lostError());
          const result = appending.then(() =>
            untilAny([lost.signal, signal ?? lost.signal], (giveUp) =>
              write(entries, checkpoint, giveUp),
            ),
          );
          appending = result.catch(() => {});
          return result;
        },
        onRecorded(listener: () => void): void {
          listeners.push(listener);
          tell(listener);
        },
      };
    },
    recorded(seq: number): void {
      if (seq <= known) return;
      known = seq;
      listeners.forEach(tell);
    },
    lose,
    async end(release: Release, failures = 0): Promise<void> {
      await appending;
      const {
        checkpoint,
        wakeAt,
        housekeeping = false,
      }: Release = lost.signal.aborted ? { wakeAt: 0 } : release;
      ended = true;
      // First, so that a `close` meanwhile does not take it for abandoned and lose the wake time.
      lease.drop();
      await db.query(`SELECT ${s}.release($1, $2, $3, $4, $5, $6, $7, $8, $9)`, [
        ...fence,
        given,
        ...packCheckpoint(checkpoint),
        delayUntil(wakeAt),
        damage.setAside.has(name) ? null : self.node,
        failures,
        housekeeping,
      ]);
    },
  };
}
