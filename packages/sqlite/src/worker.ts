import { once } from "node:events";
import type { Hold, Release, StoreStart } from "@turnkeeper/core/adapter";
import { backoff, describeError } from "@turnkeeper/core/adapter";
import { pause } from "@turnkeeper/waiting";
import type { Database } from "./driver.js";
import { type Holding, takeHold } from "./hold.js";
import { findConversation } from "./journal.js";
import type { Writer } from "./writer.js";

/** Timers stand still while a machine sleeps, so a long wait is checked against the clock. */
const LONGEST_WAIT_MS = 60_000;
const RESCAN_MS = 1000;

type Holder = (hold: Hold) => Promise<Release>;

/** One call of `work`. Its one timer serves all of the channel's sleeping conversations. */
interface Shift {
  channel: string;
  holder: Holder;
  stop: AbortSignal;
  running: Set<Promise<void>>;
  alarm?: { at: number; timer: NodeJS.Timeout } | undefined;
}

/** Hands out conversations. Holds live in memory, since the lock admits only one worker. */
export interface Worker {
  work(channel: string, holder: Holder, stop: AbortSignal): Promise<void>;
  /** Acts on the present state of one conversation. */
  look(name: string): void;
  /** Acts on whatever another process, or a `forget`, may have changed. */
  lookAround(): void;
  loseHolds(): void;
}

export function createWorker(
  db: Database,
  writer: Writer,
  { report, onForgotten }: StoreStart,
  closing: AbortSignal,
): Worker {
  const shifts = new Map<string, Shift>();
  /** Conversations that must not be handed out: held, or resting after a failure. */
  const busy = new Map<string, { holding?: Holding; done?: Promise<void> }>();
  const failures = new Map<string, number>();
  /** Forgotten conversations that wait for `onForgotten` to be tried, or to succeed. */
  const erasing = new Map<string, "first" | "again">();
  let rescan: NodeJS.Timeout | undefined;

  function warn(event: string, what: string, error: unknown, conversation?: string): void {
    if (closing.aborted) return;
    const message = `${what}, and will be tried again: ${describeError(error)}`;
    report({ level: "warn", event, message, ...(conversation ? { conversation } : {}) });
  }

  /** Runs a read that nobody awaits. If it fails, everything is looked at again later. */
  function guarded(read: () => void): void {
    if (closing.aborted) return;
    try {
      read();
    } catch (error) {
      warn("store-failed", "Looking for work failed", error);
      clearTimeout(rescan);
      rescan = setTimeout(lookAround, RESCAN_MS).unref();
    }
  }

  async function serve(shift: Shift, name: string, slot: { holding?: Holding }): Promise<void> {
    try {
      slot.holding = takeHold(db, writer, name);
      await slot.holding.end(await shift.holder(slot.holding.hold));
      failures.delete(name);
    } catch (error) {
      await slot.holding?.end();
      if (slot.holding?.hold.lost.aborted) return;
      warn("holder-failed", "Work on a conversation failed", error, name);
      const count = (failures.get(name) ?? 0) + 1;
      failures.set(name, count);
      await pause(backoff(count), shift.stop);
    }
  }

  function handOut(shift: Shift, name: string): void {
    if (shift.stop.aborted || busy.has(name) || erasing.get(name) === "first") return;
    const slot: { holding?: Holding; done?: Promise<void> } = {};
    busy.set(name, slot);
    const done = serve(shift, name, slot).then(() => {
      busy.delete(name);
      shift.running.delete(done);
      look(name);
    });
    slot.done = done;
    shift.running.add(done);
  }

  function wake(shift: Shift, at: number): void {
    if (shift.stop.aborted || (shift.alarm && shift.alarm.at <= at)) return;
    clearTimeout(shift.alarm?.timer);
    const ring = (): void => {
      shift.alarm = undefined;
      guarded(() => scan(shift));
    };
    shift.alarm = { at, timer: setTimeout(ring, Math.min(at - Date.now(), LONGEST_WAIT_MS)) };
  }

  function scan(shift: Shift): void {
    const now = Date.now();
    const due = db.all<{ name: string }>(
      "SELECT name FROM conversations WHERE channel = ? AND due_at <= ? ORDER BY due_at",
      shift.channel,
      now,
    );
    for (const { name } of due) handOut(shift, name);
    const next = db.get<{ at: number }>(
      "SELECT due_at AS at FROM conversations WHERE channel = ? AND due_at > ? ORDER BY 1 LIMIT 1",
      shift.channel,
      now,
    );
    if (next) wake(shift, next.at);
  }

  function look(name: string): void {
    guarded(() => {
      const now = findConversation(db, name);
      if (!now) return;
      busy.get(name)?.holding?.refresh(now);
      const shift = shifts.get(now.channel);
      if (!shift || now.dueAt === null) return;
      if (now.dueAt > Date.now()) wake(shift, now.dueAt);
      // New work must not leave files that a late `onForgotten` would then erase.
      else if (!pendingErasure(name) || erasing.has(name)) handOut(shift, name);
      else void erase(name);
    });
  }

  const pendingErasure = (name: string): { seq: number } | undefined =>
    db.get<{ seq: number }>("SELECT seq FROM erasures WHERE name = ?", name);

  async function erase(name: string): Promise<void> {
    if (erasing.has(name)) return;
    erasing.set(name, "first");
    // The holder that was cut off could still write files.
    await busy.get(name)?.done;
    for (let count = 1; !closing.aborted; count++) {
      try {
        const pending = pendingErasure(name);
        if (!pending) break;
        await onForgotten(name);
        const done = "DELETE FROM erasures WHERE name = ? AND seq = ?";
        await writer.write(() => db.run(done, name, pending.seq), true);
      } catch (error) {
        warn("forget-failed", "Erasing a forgotten conversation's files failed", error, name);
        erasing.set(name, "again");
        look(name);
        await pause(backoff(count), closing);
      }
    }
    erasing.delete(name);
    look(name);
  }

  function lookAround(): void {
    guarded(() => {
      for (const name of [...busy.keys()]) look(name);
      for (const { name } of db.all<{ name: string }>("SELECT name FROM erasures"))
        void erase(name);
      for (const shift of shifts.values()) scan(shift);
    });
  }

  return {
    async work(channel: string, holder: Holder, stop: AbortSignal): Promise<void> {
      if (shifts.get(channel)?.stop.aborted === false) {
        throw new Error(`This store already works on ${channel}. Attach each bot once.`);
      }
      const shift: Shift = { channel, holder, stop, running: new Set() };
      shifts.set(channel, shift);
      lookAround();
      if (!stop.aborted) await once(stop, "abort");
      clearTimeout(shift.alarm?.timer);
      await Promise.all(shift.running);
      if (shifts.get(channel) === shift) shifts.delete(channel);
    },
    look,
    lookAround,
    loseHolds(): void {
      for (const { holding } of busy.values()) holding?.lose();
    },
  };
}
