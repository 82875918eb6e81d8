import { backoff, type StoreStart } from "@turnkeeper/core/adapter";
import { pause } from "@turnkeeper/waiting";
import type { Database } from "../database/database.js";
import type { Context } from "./context.js";
import { ALIVE } from "./route.js";

const WAIT_MS = 5000;
const POLL_MS = 25;

/** The table that it waits in: of forgotten conversations, or of parts that an entry names. */
export type ErasureKind = "erasures" | "partial_erasures";

export interface Erasure {
  kind: ErasureKind;
  conversation: string;
  seq: number;
}

/** Selects every `Erasure` that waits for a machine, given as a parameter. */
export const erasuresOf = (s: string, machine: string): string =>
  `SELECT 'erasures' AS kind, conversation, seq FROM ${s}.erasures WHERE machine = ${machine} UNION ALL
   SELECT 'partial_erasures', conversation, seq FROM ${s}.partial_erasures WHERE machine = ${machine}`;

/** Erases this machine's files. Resolves after the first try. */
export type Eraser = (erasure: Erasure) => Promise<void>;

export function createEraser(
  { db, self, closing, holds, holders, damage, warn }: Context,
  { onForgotten, onErased }: StoreStart,
): Eraser {
  const running = new Map<string, Promise<void>>();

  async function cutOff(name: string, seq: number): Promise<void> {
    // The holder that was cut off could still write files.
    const hold = holds.get(name);
    if (hold && hold.claimedAt < seq) {
      hold.lose();
      await holders.get(name);
    }
    damage.clear(name);
  }

  async function erase(
    { kind, conversation: name, seq }: Erasure,
    tried: () => void,
  ): Promise<void> {
    const whole = kind === "erasures";
    if (whole) await cutOff(name, seq);
    for (let failures = 1; !closing.aborted; failures++) {
      try {
        await (whole ? onForgotten(name) : onErased?.(name, seq));
        await db.query(
          `DELETE FROM ${db.schema}.${kind} WHERE machine = $1 AND conversation = $2 AND seq = $3`,
          [self.machine, name, seq],
        );
        return;
      } catch (error) {
        warn("forget-failed", "Erasing a conversation's files failed", error, name);
        tried();
        await pause(backoff(failures), closing);
      }
    }
  }

  // A notification, a heartbeat and a claim can each bring the same news, some of it late.
  return (erasure: Erasure): Promise<void> => {
    const key = `${erasure.seq} ${erasure.conversation}`;
    const firstTry =
      running.get(key) ??
      new Promise<void>((tried) => {
        void erase(erasure, tried).then(() => {
          tried();
          setTimeout(() => running.delete(key), 60_000).unref();
        });
      });
    running.set(key, firstTry);
    return firstTry;
  };
}

/** Waits a few seconds for every running machine to erase its files. */
export async function awaitErasures(
  db: Database,
  kind: ErasureKind,
  name: string,
  stop: AbortSignal,
): Promise<void> {
  const sql = `SELECT FROM ${db.schema}.${kind} e JOIN ${db.schema}.machines m ON m.name = e.machine
               WHERE conversation = $1 AND ${ALIVE}`;
  const deadline = performance.now() + WAIT_MS;
  while (!stop.aborted && performance.now() < deadline && (await db.query(sql, [name])).length) {
    await pause(POLL_MS, stop);
  }
}
