// Plays a seed in which the operator loses the database, and starts the bot from an older backup.

import { confirmRestore, unconfirmedBots } from "@turnkeeper/auto-reply";
import { type Entry, knownEntries } from "@turnkeeper/core/internal";
import { type MemoryDatabase, sqliteInMemory } from "@turnkeeper/sqlite";
import type { FakeClock } from "./bot.js";
import { mortalStore } from "./life.js";
import type { Outcome } from "./outcome.js";
import { conversationOf, type SimPost } from "./platform.js";
import { CHATS, chatter } from "./plots.js";
import { endFaults } from "./simulate.js";
import { type Setup, setUp } from "./world.js";

/** Longer than any reminder of the simulated model's, so that all of them fall due meanwhile. */
const DOWNTIME = 20_000;

export interface Restored {
  outcome: Outcome;
  /** How things stood when the database was lost. */
  before: { posts: SimPost[]; entries: Entry[]; payments: number; modelInputs: number };
  /** The ids of the messages that were sent after the restore. */
  newMessages: string[];
  /** How many posts there were when the first of those messages was sent. */
  postsUnasked: number;
  /** For each chat, the entries that were written after the restore. */
  written: Map<string, Entry[]>;
  /** The bots whose rights still wait for the operator. */
  unconfirmed: string[];
}

/** A seed plays the same way each time, so playing its beginning again gives a copy of the store. */
async function backUp(seed: number, clock: FakeClock): Promise<MemoryDatabase> {
  const backup = sqliteInMemory();
  const { world, bot } = setUp(seed, clock, backup.open);
  await chatter(world);
  const { life, store } = bot.process;
  life.alive = false;
  await store.notes("turnkeeper").set("backup", String(Date.now()));
  await store.close();
  return backup;
}

/** Runs `confirm-restore`, again after each crash, until it has gone through. */
async function confirm({ world, bot }: Setup): Promise<void> {
  let isDone = false;
  for (let round = 0; round < 200 && !isDone; round++) {
    const store = mortalStore(bot.process.store, bot.process.life, bot.nextFault);
    void Promise.allSettled([confirmRestore(store)]).then(([{ status }]) => {
      isDone ||= status === "fulfilled";
    });
    await world.pass(500);
  }
}

export async function simulateRestore(seed: number, clock: FakeClock): Promise<Restored> {
  const [backup, original] = [await backUp(seed, clock), sqliteInMemory()];
  let database = original;
  const setup = setUp(seed, clock, () => database.open());
  const { world, bot, outcome } = setup;
  const { platform, payments, modelInputs } = outcome;
  await chatter(world);
  // From here on, the bot does what the backup knows nothing of.
  await chatter(world);
  await world.pass(world.random.pick([0, 10_000]));

  const journalOf = async (chat: string): Promise<Entry[]> =>
    knownEntries(await bot.process.store.read(conversationOf(chat)));
  const lostAt = Date.now();
  const before = {
    posts: structuredClone(platform.posts),
    entries: (await Promise.all(CHATS.map(journalOf))).flat(),
    payments: payments.length,
    modelInputs: modelInputs.length,
  };
  database = backup;
  await world.stopFor(DOWNTIME);
  await world.settle();
  const postsUnasked = platform.posts.length;
  const newMessages = CHATS.map((chat) => world.say(chat, {}));
  await world.pass(10_000);
  // A reply that always fails is retried for a day, unless a `/new` waits behind it.
  for (const chat of CHATS) newMessages.push(world.say(chat, { words: "/new" }));
  await world.settle();
  await confirm(setup);
  await endFaults(setup);

  const { store, life } = bot.process;
  const written = new Map<string, Entry[]>();
  for (const chat of CHATS) {
    const entries = (await journalOf(chat)).filter(({ at }) => at > lostAt);
    written.set(chat, entries);
  }
  const unconfirmed = await unconfirmedBots(store);
  life.alive = false;
  await store.close();
  for (const it of [backup, original]) it.dispose();
  return { outcome, before, newMessages, postsUnasked, written, unconfirmed };
}
