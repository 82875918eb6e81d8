import { backoff } from "@turnkeeper/core/adapter";
import { pause } from "@turnkeeper/waiting";
import type { Context } from "./context.js";
import type { Database } from "./database.js";
import { ALIVE } from "./route.js";

const WAIT_MS = 5000;
const POLL_MS = 25;

/** Erases this machine's files for the `forgotten` entry `seq`. Resolves after the first try. */
export type Eraser = (conversation: string, seq: number) => Promise<void>;

export function createEraser(
  { db, self, closing, holds, holders, damage, warn }: Context,
  onForgotten: (conversation: string) => Promise<void>,
): Eraser {
  const running = new Map<string, Promise<void>>();

  async function erase(name: string, seq: number, tried: () => void): Promise<void> {
    // The holder that was cut off could still write files.
    const hold = holds.get(name);
    if (hold && hold.claimedAt < seq) {
      hold.lose();
      await holders.get(name);
    }
    damage.clear(name);
    for (let failures = 1; !closing.aborted; failures++) {
      try {
        await onForgotten(name);
        await db.query(
          `DELETE FROM ${db.schema}.erasures WHERE machine = $1 AND conversation = $2 AND seq <= $3`,
          [self.machine, name, seq],
        );
        return;
      } catch (error) {
        warn("forget-failed", "Erasing a forgotten conversation's files failed", error, name);
        tried();
        await pause(backoff(failures), closing);
      }
    }
  }

  // A notification, a heartbeat and a claim can each bring the same news, some of it late.
  return (name: string, seq: number): Promise<void> => {
    const key = `${seq} ${name}`;
    const firstTry =
      running.get(key) ??
      new Promise<void>((tried) => {
        void erase(name, seq, tried).then(() => {
          tried();
          setTimeout(() => running.delete(key), 60_000).unref();
        });
      });
    running.set(key, firstTry);
    return firstTry;
  };
}

/** Waits a few seconds for every running machine to erase its files. */
export async function awaitErasures(db: Database, name: string, stop: AbortSignal): Promise<void> {
  const sql = `SELECT FROM ${db.schema}.erasures e JOIN ${db.schema}.machines m ON m.name = e.machine
               WHERE conversation = $1 AND ${ALIVE}`;
  const deadline = performance.now() + WAIT_MS;
  while (!stop.aborted && performance.now() < deadline && (await db.query(sql, [name])).length) {
    await pause(POLL_MS, stop);
  }
}
