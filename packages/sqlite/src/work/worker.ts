import { backoff, isPermanent, type StoreStart } from "@turnkeeper/core/adapter";
import {
  type Claim,
  createScheduler,
  type Erasure,
  type Faults,
  type Job,
  type Outcome,
  type Queue,
  type Room,
  type Scheduler,
} from "@turnkeeper/scheduler";
import type { Purger } from "../erasure/purge.js";
import { type Conversation, findConversation } from "../journal/journal.js";
import { type JournalAccess, jobCalls } from "./job.js";

const RETRY_MS = 1000;

const DUE = `SELECT name FROM conversations
             WHERE channel = ? AND housekeeping = ? AND due_at <= ? ORDER BY due_at LIMIT +?`;
const NEXT_DUE = `SELECT min(due_at) AS at FROM conversations
                  WHERE channel = ? AND housekeeping = ? AND due_at > ?`;
const ERASURES = `SELECT seq, 'erasures' AS kind FROM erasures WHERE name = ? UNION ALL
                  SELECT seq, 'partial_erasures' FROM partial_erasures WHERE name = ? ORDER BY seq`;

/** Connects the scheduler to the database. */
export interface Worker {
  work: Scheduler["work"];
  /** Acts on an entry that this store has recorded. */
  recorded(name: string, seq: number): void;
  /** Acts on whatever another process, or an erasure, may have changed. */
  catchUp(): void;
}

/** Claims are kept in memory, since the folder's lock admits only one worker. */
export function createWorker(
  store: JournalAccess & { purger: Purger },
  start: StoreStart,
  faults: Faults,
  closing: AbortSignal,
): Worker {
  const { db, writer, purger } = store;
  const claims = new Map<string, { forgottenSeq: number; lose(): void }>();
  /** How many holders or releases in a row have failed, for each conversation. */
  const failures = new Map<string, number>();
  let retry: NodeJS.Timeout | undefined;
  closing.addEventListener("abort", () => {
    for (const { lose } of claims.values()) lose();
  });

  /** The claim lasts through the backoff, because a full disk would refuse a later due time. */
  function backOff(name: string): void {
    const count = (failures.get(name) ?? 0) + 1;
    failures.set(name, count);
    setTimeout(() => {
      claims.delete(name);
      scheduler.look();
    }, backoff(count)).unref();
  }

  function claim(conversation: Conversation): Job {
    const { name, lastSeq, forgottenSeq } = conversation;
    const loss = new AbortController();
    const lose = (): void => loss.abort();
    const calls = jobCalls(store, conversation, lose);
    const hasErasures = db.get(ERASURES, name, name) !== undefined;
    claims.set(name, { forgottenSeq, lose });
    return {
      ...calls,
      conversation: name,
      lastSeq,
      failures: failures.get(name) ?? 0,
      housekeeping: conversation.housekeeping === 1,
      hasErasures,
      lost: loss.signal,
      async release(outcome: Outcome): Promise<void> {
        if (outcome.failures > 0) return backOff(name);
        await calls.release(outcome).catch((error: unknown) => {
          backOff(name);
          throw error;
        });
        failures.delete(name);
        claims.delete(name);
      },
    };
  }

  /** A conversation that cannot be claimed must not keep the others from their turn. */
  function tryClaim(name: string): Job[] {
    try {
      return [claim(findConversation(db, name) as Conversation)];
    } catch (error) {
      if (isPermanent(error)) faults.setAside.add(name);
      lookFailed(error, name);
      return [];
    }
  }

  function dueNames(channel: string, housekeeping: 0 | 1, now: number, most: number): string[] {
    const limit = Math.min(most + claims.size + faults.setAside.size, 2 ** 31);
    return db
      .all<{ name: string }>(DUE, channel, housekeeping, now, most > 0 ? limit : 0)
      .map(({ name }) => name)
      .filter((name) => !claims.has(name) && !faults.setAside.has(name))
      .slice(0, most);
  }

  const queue: Queue = {
    machine: "local",
    maxHolds: Infinity,
    async claim(channel: string, room: Room): Promise<Claim> {
      const now = Date.now();
      const awaited = dueNames(channel, 0, now, room.all);
      const housekeeping = dueNames(channel, 1, now, room.housekeeping);
      const later = [0, 1].flatMap(
        (kind) => db.get<{ at: number | null }>(NEXT_DUE, channel, kind, now)?.at ?? [],
      );
      const nextAt = later.length > 0 ? Math.min(...later) : undefined;
      return { jobs: awaited.concat(housekeeping).flatMap(tryClaim), nextAt };
    },
    erasures: async (name: string): Promise<Erasure[]> => db.all<Erasure>(ERASURES, name, name),
    async erased(name: string, { kind, seq }: Erasure): Promise<void> {
      await writer.write(() => db.run(`DELETE FROM ${kind} WHERE name = ? AND seq = ?`, name, seq));
    },
  };
  const scheduler = createScheduler(queue, start, faults, closing);

  function lookFailed(error: unknown, name?: string): void {
    faults.noteDamage(name, error);
    if (isPermanent(error)) return;
    faults.warn("store-failed", "Looking for work failed", error);
    clearTimeout(retry);
    retry = setTimeout(catchUp, RETRY_MS).unref();
  }

  function catchUp(): void {
    if (closing.aborted) return;
    try {
      for (const [name, { forgottenSeq, lose }] of claims) {
        const now = findConversation(db, name);
        if (now?.forgottenSeq === forgottenSeq) scheduler.recorded(name, now.lastSeq);
        else lose();
      }
      const erasing = "SELECT name FROM erasures UNION ALL SELECT name FROM partial_erasures";
      for (const { name } of db.all<{ name: string }>(erasing)) scheduler.erase(name);
      if (db.get("SELECT 1 FROM purges LIMIT 1")) purger.purgeLater();
    } catch (error) {
      lookFailed(error);
    }
    scheduler.look();
  }

  return {
    work: scheduler.work,
    recorded(name: string, seq: number): void {
      scheduler.recorded(name, seq);
      if (!claims.has(name)) scheduler.look();
    },
    catchUp,
  };
}
