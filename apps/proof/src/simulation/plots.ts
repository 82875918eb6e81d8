// What people do in a simulation. Most seeds play `talk`, some erase text with `takeBack`, some
// move between sessions with `wander`, and some undo a turn with `code`. A restore plays `chatter`.

import type { Sender } from "@turnkeeper/core";
import type { Random } from "../random.js";
import { ADA } from "./platform.js";

export const CHATS = ["a", "b"] as const;
const BOB: Sender = { id: "8", name: "Bob" };

export type Erasure = "deletion" | "person" | "retention";
const ERASURES: Readonly<Record<number, Erasure>> = { 4: "deletion", 5: "person", 6: "retention" };
/** The period, 21, is odd so that the even and the odd seeds each have all three kinds. */
export const erasureOf = (seed: number): Erasure | undefined => ERASURES[seed % 21];

export function erasedMessages(erasure: Erasure | undefined): string[] {
  if (!erasure) return [];
  return erasure === "retention" ? ["a00", "a01"] : ["a01"];
}

/** Whether the message with this id comes with a text file, unless it is a command. */
export const hasFile = (id: string): boolean => id.endsWith("1");

/** The controls of a running simulation. */
export interface World {
  random: Random;
  /** Does what a trigger does, again after each crash, until the request is stored. */
  send(
    chat: string,
    message: { key: string; text: string; prompt: boolean; data: string },
  ): Promise<void>;
  /** Returns the message's id. Without `words`, the text is `said-` followed by that id. */
  say(chat: string, how: { words?: string | undefined; callsBot?: boolean; by?: Sender }): string;
  delete(chat: string, id: string): void;
  /** Runs `forget --person`, and runs it again only if its request was not recorded. */
  forgetPerson(id: string): Promise<void>;
  openDesk(chat: string): void;
  closeDesk(how: "exits" | "is killed"): void;
  pass(ms: number): Promise<void>;
  /** Stops the bot for this long. */
  stopFor(ms: number): Promise<void>;
  /** Lets time pass until the bot has nothing to do. */
  settle(): Promise<void>;
}

const PAUSES = [0, 100, 700, 2000];

export async function talk({ random, say, pass, settle }: World): Promise<void> {
  for (let count = 3 + random.below(7); count > 0; count--) {
    const words = random.chance(0.15)
      ? random.pick(["/new", "/new", "/stop", "/status"])
      : undefined;
    say(random.pick(CHATS), { words, callsBot: random.chance(0.7) });
    await pass(random.pick(PAUSES));
  }
  // `/new` gives up a turn that waits for the model, so some plots first leave time for retries.
  if (random.chance(0.5)) for (let round = 0; round < 10; round++) await pass(2000);
  for (const chat of CHATS) say(chat, { words: "/new" });
  // This zone has the offset of UTC, so no schedule may change its time.
  say("b", { words: "/timezone Africa/Abidjan" });
  await settle();
}

/**
 * Ada writes `a00` and Bob writes `a01`. Then Bob's message is erased, or both messages under
 * retention, and Ada writes `a02`.
 */
export async function takeBack(world: World, erasure: Erasure): Promise<void> {
  const { random, say, pass, settle } = world;
  say("a", {});
  await pass(random.pick(PAUSES));
  const id = say("a", { by: BOB, callsBot: random.chance(0.7) });
  await pass(random.pick(PAUSES));
  if (erasure === "deletion") world.delete("a", id);
  else if (erasure === "person") await world.forgetPerson(BOB.id);
  else await settle().then(() => world.stopFor(2 * 86_400_000));
  await settle();
  say("a", { by: ADA });
  await settle();
  say("a", { words: "/new" });
  await settle();
}

/** A few requests, after which the bot may be in the middle of anything. */
export async function chatter({ random, say, pass }: World): Promise<void> {
  for (let count = 1 + random.below(3); count > 0; count--) {
    say(random.pick(CHATS), {});
    await pass(random.pick([...PAUSES, 5000]));
  }
}

export const wanders = (seed: number): boolean => seed % 21 === 7;

/** Ada begins a second session, goes back to the first, and takes that to her desk. */
export async function wander(world: World): Promise<void> {
  const { random, say, pass, settle } = world;
  const steps = ["/effort low", undefined, "/project shop", undefined, "/resume", undefined];
  for (const words of steps) {
    say("a", { words });
    await pass(random.pick(PAUSES));
  }
  await settle();
  world.openDesk("a");
  await pass(random.pick(PAUSES));
  say("a", {});
  await pass(random.pick(PAUSES));
  world.closeDesk(random.pick(["exits", "is killed"] as const));
  await settle();
  say("a", { words: "/new" });
  await settle();
}

export const codes = (seed: number): boolean => seed % 21 === 10;

/** Ada has two tasks done in a project, takes the last one back, and goes on. */
export async function code({ say, settle }: World): Promise<void> {
  for (const words of [undefined, undefined, "/diff", "/undo", undefined, "/new"]) {
    say("a", { words });
    // The second round leaves time for the press of a button that the first has brought.
    await settle().then(settle);
  }
}
