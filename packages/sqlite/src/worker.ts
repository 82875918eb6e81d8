import { once } from "node:events";
import type { Hold, Release, StoreStart } from "@turnkeeper/core/adapter";
import { backoff, describeError } from "@turnkeeper/core/adapter";
import { pause } from "@turnkeeper/waiting";
import { type Damage, isPermanent } from "./damage.js";
import type { Database } from "./database/driver.js";
import type { Writer } from "./database/writer.js";
import { type HoldControl, takeHold } from "./hold.js";
import type { Indexer } from "./indexer.js";
import { findConversation } from "./journal/journal.js";

/** Timers stand still while a machine sleeps, so a long wait is checked against the clock. */
const LONGEST_WAIT_MS = 60_000;
const RESCAN_MS = 1000;
/** Housekeeping runs this many at a time, so that a person never queues behind it. */
const HOUSEKEEPING_HOLDS = 8;
/** One that takes longer is waiting for something else, and gives its place to the next. */
const HOUSEKEEPING_MS = 1000;

const DUE = `SELECT name FROM conversations
             WHERE channel = ? AND housekeeping = ? AND due_at <= ? ORDER BY due_at LIMIT +?`;
const NEXT_DUE = `SELECT due_at AS at FROM conversations
                  WHERE channel = ? AND housekeeping = ? AND due_at > ? ORDER BY 1 LIMIT 1`;

/** Files to erase: all of a forgotten conversation's, or the part that entry `seq` names. */
interface Erasure {
  seq: number;
  kind: "erasures" | "partial_erasures";
}

type Holder = (hold: Hold) => Promise<Release>;

/** One call of `work`. Its one timer serves all of the channel's sleeping conversations. */
interface Subscription {
  channel: string;
  holder: Holder;
  stop: AbortSignal;
  running: Set<Promise<void>>;
  /** When each hold for housekeeping began. */
  housekeeping: Map<string, number>;
  timer?: { at: number; handle: NodeJS.Timeout } | undefined;
}

/** Hands out conversations. Holds live in memory, since the lock admits only one worker. */
export interface Worker {
  work(channel: string, holder: Holder, stop: AbortSignal): Promise<void>;
  /** Acts on the present state of one conversation. */
  look(name: string): void;
  /** Acts on whatever another process, or a `forget`, may have changed. */
  lookAtAll(): void;
  loseHolds(): void;
}

export function createWorker(
  db: Database,
  writer: Writer,
  damage: Damage,
  index: Indexer,
  { report, onForgotten, onErased }: StoreStart,
  closing: AbortSignal,
): Worker {
  const subscriptions = new Map<string, Subscription>();
  /** Conversations that must not be handed out: held, or resting after a failure. */
  const busy = new Map<string, { control?: HoldControl; done?: Promise<void> }>();
  const failures = new Map<string, number>();
  /** Conversations that wait for `onForgotten` or `onErased` to be tried, or to succeed. */
  const erasing = new Map<string, "first" | "again">();
  let rescan: NodeJS.Timeout | undefined;

  function warn(event: string, what: string, error: unknown, conversation?: string): void {
    if (closing.aborted) return;
    const message = `${what}, and will be tried again: ${describeError(error)}`;
    report({ level: "warn", event, message, ...(conversation ? { conversation } : {}) });
  }

  /** Runs a read that nobody awaits. After a passing fault, everything is looked at again later. */
  function guarded(read: () => void, conversation?: string): void {
    if (closing.aborted) return;
    try {
      read();
    } catch (error) {
      damage.note(conversation, error);
      if (isPermanent(error)) return;
      warn("store-failed", "Looking for work failed", error);
      clearTimeout(rescan);
      rescan = setTimeout(lookAtAll, RESCAN_MS).unref();
    }
  }

  async function serve(
    subscription: Subscription,
    name: string,
    slot: { control?: HoldControl },
  ): Promise<void> {
    try {
      slot.control = takeHold(db, writer, damage, index, name);
      await slot.control.end(await subscription.holder(slot.control.hold));
      failures.delete(name);
    } catch (error) {
      await slot.control?.end();
      if (slot.control?.hold.lost.aborted) return;
      if (isPermanent(error)) {
        damage.setAside.add(name);
        return damage.note(name, error);
      }
      warn("holder-failed", "Work on a conversation failed", error, name);
      const count = (failures.get(name) ?? 0) + 1;
      failures.set(name, count);
      await pause(backoff(count), subscription.stop);
    }
  }

  function handOut(subscription: Subscription, name: string): boolean {
    if (subscription.stop.aborted || busy.has(name) || erasing.get(name) === "first") return false;
    if (damage.setAside.has(name)) return false;
    const slot: { control?: HoldControl; done?: Promise<void> } = {};
    busy.set(name, slot);
    const done = serve(subscription, name, slot).then(() => {
      busy.delete(name);
      subscription.running.delete(done);
      if (subscription.housekeeping.delete(name)) wake(subscription, Date.now());
      look(name);
    });
    slot.done = done;
    subscription.running.add(done);
    return true;
  }

  function wake(subscription: Subscription, at: number): void {
    if (subscription.stop.aborted || (subscription.timer && subscription.timer.at <= at)) return;
    clearTimeout(subscription.timer?.handle);
    const fire = (): void => {
      subscription.timer = undefined;
      guarded(() => scan(subscription));
    };
    subscription.timer = {
      at,
      handle: setTimeout(fire, Math.min(Math.max(at - Date.now(), 0), LONGEST_WAIT_MS)),
    };
  }

  function keepHouse(subscription: Subscription, now: number): void {
    const { channel, housekeeping } = subscription;
    for (const [name, since] of housekeeping)
      if (Math.abs(now - since) >= HOUSEKEEPING_MS) housekeeping.delete(name);
    const passedOver = busy.size + erasing.size + damage.setAside.size;
    const due = db.all<{ name: string }>(DUE, channel, 1, now, HOUSEKEEPING_HOLDS + passedOver);
    for (const { name } of due) {
      if (housekeeping.size === HOUSEKEEPING_HOLDS) break;
      if (handOut(subscription, name)) housekeeping.set(name, now);
    }
    if (housekeeping.size === HOUSEKEEPING_HOLDS) wake(subscription, now + HOUSEKEEPING_MS);
  }

  function scan(subscription: Subscription): void {
    const { channel } = subscription;
    const now = Date.now();
    for (const { name } of db.all<{ name: string }>(DUE, channel, 0, now, -1))
      handOut(subscription, name);
    keepHouse(subscription, now);
    for (const housekeeping of [0, 1]) {
      const next = db.get<{ at: number }>(NEXT_DUE, channel, housekeeping, now);
      if (next) wake(subscription, next.at);
    }
  }

  function look(name: string): void {
    guarded(() => {
      const now = findConversation(db, name);
      if (!now) return;
      busy.get(name)?.control?.refresh(now);
      const subscription = subscriptions.get(now.channel);
      if (!subscription || now.dueAt === null) return;
      if (now.dueAt > Date.now() || now.housekeeping) wake(subscription, now.dueAt);
      // New work must not leave files that a late `onForgotten` would then erase.
      else if (!pendingErasure(name) || erasing.has(name)) handOut(subscription, name);
      else void erase(name);
    }, name);
  }

  const pendingErasure = (name: string): Erasure | undefined =>
    db.get<Erasure>(
      `SELECT seq, 'erasures' AS kind FROM erasures WHERE name = ? UNION ALL
       SELECT seq, 'partial_erasures' FROM partial_erasures WHERE name = ? ORDER BY seq LIMIT 1`,
      ...[name, name],
    );

  async function erase(name: string): Promise<void> {
    if (erasing.has(name)) return;
    erasing.set(name, "first");
    let cutOffAt = 0;
    for (let count = 1; !closing.aborted; count++) {
      try {
        const pending = pendingErasure(name);
        if (!pending) break;
        const { seq, kind } = pending;
        if (kind === "erasures" && seq > cutOffAt) {
          cutOffAt = seq;
          // The holder that was cut off could still write files.
          await busy.get(name)?.done;
          if (closing.aborted) break;
          damage.clear(name);
        }
        // A power cut must not bring back a journal whose files are gone.
        await writer.sync();
        await (kind === "erasures" ? onForgotten(name) : onErased?.(name, seq));
        const done = `DELETE FROM ${kind} WHERE name = ? AND seq = ?`;
        await writer.write(() => db.run(done, name, seq), true);
      } catch (error) {
        if (isPermanent(error)) {
          // It stays in `erasing`, so that it is not tried again.
          erasing.set(name, "again");
          return damage.note(name, error);
        }
        warn("forget-failed", "Erasing a conversation's files failed", error, name);
        erasing.set(name, "again");
        look(name);
        await pause(backoff(count), closing);
      }
    }
    erasing.delete(name);
    look(name);
  }

  function lookAtAll(): void {
    guarded(() => {
      for (const name of [...busy.keys()]) look(name);
      const sql = "SELECT name FROM erasures UNION ALL SELECT name FROM partial_erasures";
      for (const { name } of db.all<{ name: string }>(sql)) void erase(name);
      for (const subscription of subscriptions.values()) scan(subscription);
    });
  }

  return {
    async work(channel: string, holder: Holder, stop: AbortSignal): Promise<void> {
      if (subscriptions.get(channel)?.stop.aborted === false) {
        throw new Error(`This store already works on ${channel}. Attach each bot once.`);
      }
      const subscription: Subscription = {
        channel,
        holder,
        stop,
        running: new Set(),
        housekeeping: new Map(),
      };
      subscriptions.set(channel, subscription);
      lookAtAll();
      if (!stop.aborted) await once(stop, "abort");
      clearTimeout(subscription.timer?.handle);
      await Promise.all(subscription.running);
      if (subscriptions.get(channel) === subscription) subscriptions.delete(channel);
    },
    look,
    lookAtAll,
    loseHolds(): void {
      for (const { control } of busy.values()) control?.lose();
    },
  };
}
