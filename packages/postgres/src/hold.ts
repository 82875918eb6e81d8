import {
  type Checkpoint,
  decodeEntry,
  type Entry,
  encodeEntry,
  type Hold,
  type NewEntry,
  type Release,
} from "@turnkeeper/core/adapter";
import { type Database, isOutage } from "./database.js";
import type { Attempt, Jobs, Plan } from "./jobs.js";
import { loadJournal, packBodies, packCheckpoint, readEntries } from "./journal.js";
import type { Lease } from "./leases.js";

export interface Self {
  node: string;
  machine: string;
}

/** The store's side of a hold. */
export interface Holding {
  job: Attempt;
  /** The `seq` of a `forgotten` entry for which this machine has yet to erase its files. */
  erasure: number | null;
  /** The last `seq` when it was claimed. */
  claimedAt: number;
  /** Loads the journal. */
  open(): Promise<Hold>;
  /** Tells the holder, if it has not been given `seq`. */
  recorded(seq: number): void;
  lose(): void;
  /** Ends the job, and schedules the next if there is work. `failures` keeps unseen work waiting. */
  end(release: Release, failures?: number): Promise<void>;
}

/** Raises the fence against earlier holders. Gives nothing if the conversation has moved on. */
export async function claim(
  db: Database,
  jobs: Jobs,
  self: Self,
  { channel, conversation: name }: Plan,
  lease: Lease,
): Promise<Holding | undefined> {
  const s = db.schema;
  const fence = [name, lease.job.id, lease.job.retryCount];
  const [claimed] = await db.query<{ lastSeq: number; erasure: number | null }>(
    `UPDATE ${s}.conversations SET attempt = $3, step = 0, asleep = false, node = $4, machine = $5
     WHERE name = $1 AND job = $2 AND coalesce(attempt, 0) <= $3
     RETURNING last_seq AS "lastSeq",
       (SELECT seq FROM ${s}.erasures WHERE machine = $5 AND conversation = $1) AS erasure`,
    [...fence, self.node, self.machine],
  );
  if (!claimed) return undefined;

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

  async function write(entries: readonly NewEntry[], checkpoint?: Checkpoint): Promise<Entry[]> {
    if (lost.signal.aborted) throw lostError();
    const bodies = entries.map(encodeEntry);
    const values = [...fence, ++step, packBodies(bodies), ...packCheckpoint(checkpoint)];
    const sql = `SELECT ${s}.append($1, $2, $3, $4, $5, $6, $7) AS last`;
    const check = `SELECT last_seq AS last FROM ${s}.conversations
                   WHERE name = $1 AND job = $2 AND attempt = $3`;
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
      }, lost.signal);
      mayBeWritten = true;
      if (row?.last == null) throw lostError();
      const fresh =
        row.last === given + bodies.length
          ? bodies.map((body, index) => decodeEntry(given + index + 1, body))
          : await readEntries(db, name, { after: given, before: row.last + 1 });
      // Only a `forget` takes entries away.
      if (fresh.length !== row.last - given) throw lostError();
      given = row.last;
      return fresh;
    } catch (error) {
      // A rejection promises that nothing was written, unless the hold is gone.
      if (mayBeWritten) lose();
      throw error;
    }
  }

  return {
    job: lease.job,
    erasure: claimed.erasure,
    claimedAt: claimed.lastSeq,
    async open(): Promise<Hold> {
      const loaded = await loadJournal(db, name);
      given = Math.max(given, loaded.entries.at(-1)?.seq ?? 0);
      return {
        ...loaded,
        conversation: name,
        machine: self.machine,
        lost: lost.signal,
        append(entries: readonly NewEntry[], checkpoint?: Checkpoint): Promise<Entry[]> {
          if (ended) return Promise.reject(lostError());
          const result = appending.then(() => write(entries, checkpoint));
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
    async end(release: Release, failures?: number): Promise<void> {
      await appending;
      const { checkpoint, wakeAt }: Release = lost.signal.aborted ? { wakeAt: 0 } : release;
      ended = true;
      const plan = { channel, conversation: name, node: self.node, failures };
      const next = wakeAt === undefined ? null : await jobs.plan({ ...plan, wakeAt });
      await db.query(`SELECT ${s}.release($1, $2, $3, $4, $5, $6, $7, $8, $9)`, [
        ...fence,
        given,
        ...packCheckpoint(checkpoint),
        await jobs.drop(channel, lease.job.id),
        failures ? next : await jobs.plan(plan),
        next,
      ]);
    },
  };
}
