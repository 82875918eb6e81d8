import { createAutoReply, listConversations } from "@turnkeeper/auto-reply";
import type { EndedSession, Entry, Hook, Report, Store } from "@turnkeeper/core";
import { sqliteInMemory } from "@turnkeeper/sqlite";
import { seeded } from "../random.js";
import { type Life, mortalStore, startLife, type WriteFault } from "./life.js";
import { createModel, type Sight } from "./model.js";
import { createPlatform, type Platform, type SimPost } from "./platform.js";

export const CHATS = ["a", "b"] as const;

export interface FakeClock {
  advance(ms: number): Promise<unknown>;
  clearTimers(): void;
}

/** All that can be seen of one schedule afterwards. */
export interface Outcome {
  idempotent: boolean;
  platform: Platform;
  sights: (Sight & { posts: SimPost[] })[];
  /** Every call of the memory hook that succeeded. */
  memory: EndedSession[];
  journals: Map<string, Entry[]>;
  reports: Report[];
  writes: number;
  crashes: number;
  settled: boolean;
}

/** Plays one schedule on the real loop and store. With `crashAt`, that write is the only crash. */
export async function simulate(
  seed: number,
  clock: FakeClock,
  crashAt?: { write: number; fault: WriteFault },
): Promise<Outcome> {
  const random = seeded(seed);
  const idempotent = random.chance(0.5);
  const platform = createPlatform(random, idempotent);
  const database = sqliteInMemory();
  const outcome: Outcome = {
    idempotent,
    platform,
    sights: [],
    memory: [],
    journals: new Map(),
    reports: [],
    writes: 0,
    crashes: 0,
    settled: false,
  };
  const model = createModel(random, (sight) =>
    outcome.sights.push({ ...sight, posts: structuredClone(platform.posts) }),
  );
  const settings = {
    delivery: random.pick(["automatic", "message_tool_only"] as const),
    unaddressed: random.pick(["context", "room_event"] as const),
    preview: random.chance(0.3),
    timeZone: "UTC",
  };
  const crashRate = random.pick([0, 0.03, 0.15]);

  function nextFault(): WriteFault {
    outcome.writes += 1;
    if (crashAt) return outcome.writes === crashAt.write ? crashAt.fault : undefined;
    if (!platform.faulty || !random.chance(crashRate)) return undefined;
    return random.pick(["crash-before", "crash-after", "disk-full"] as const);
  }

  async function boot(): Promise<{ life: Life; store: Store }> {
    const life = startLife();
    const store = database.open();
    const hook: Hook = {
      name: "memory",
      async sessionEnded(session: EndedSession): Promise<void> {
        await life.gate();
        if (platform.faulty && random.chance(0.2)) throw new Error("disk full");
        outcome.memory.push(session);
      },
    };
    const onEvent = (report: Report): void => void (life.alive && outcome.reports.push(report));
    const replies = createAutoReply({
      ...settings,
      runner: model(life),
      store: mortalStore(store, life, nextFault),
      hooks: [hook],
      onEvent,
    });
    void replies.attach(platform.channel(life));
    return { life, store };
  }

  let bot = await boot();
  async function pass(ms: number): Promise<void> {
    await clock.advance(ms);
    if (bot.life.alive) return;
    outcome.crashes += 1;
    await bot.store.close();
    clock.clearTimers();
    bot = await boot();
  }

  function say(chat: string, words: string | undefined, callsBot: boolean): void {
    const id = `${chat}${String(platform.said.length).padStart(2, "0")}`;
    const message = {
      id,
      sender: { id: "7", name: "Ada" },
      text: words ?? `said-${id}`,
      sentAt: Date.now(),
      direct: false,
    };
    platform.say(chat, { ...message, callsBot, fromBot: false });
  }

  async function isSettled(): Promise<boolean> {
    const { conversations } = await listConversations(bot.store);
    const open = conversations.some(
      (row) => row.inTurn || row.waitingRequests + row.unsentReplies > 0,
    );
    return !open && platform.confirmed === platform.said.length;
  }

  for (let count = 3 + random.below(7); count > 0; count--) {
    const command = random.chance(0.15)
      ? random.pick(["/new", "/new", "/stop", "/status"])
      : undefined;
    say(random.pick(CHATS), command, random.chance(0.7));
    await pass(random.pick([0, 100, 700, 2000]));
  }
  for (const chat of CHATS) say(chat, "/new", true);
  for (let round = 0; round < 200 && !outcome.settled; round++) {
    await pass(2000);
    outcome.settled = bot.life.alive && (await isSettled());
  }
  // Long enough for a failed hook's retry, and for a restart before it.
  platform.faulty = false;
  for (const ms of [4000, 4000, 4000]) await pass(ms);

  for (const chat of CHATS) outcome.journals.set(chat, await bot.store.read(`sim:1:${chat}`));
  bot.life.alive = false;
  await bot.store.close();
  clock.clearTimers();
  database.dispose();
  return outcome;
}
