// The bot under test. It crashes at its writes, and starts again on the same database.

import { type AutoReply, type AutoReplyOptions, createAutoReply } from "@turnkeeper/auto-reply";
import type { Channel, EndedSession, Hook, Report, Store } from "@turnkeeper/core";
import { type Entry, knownEntries } from "@turnkeeper/core/internal";
import type { Random } from "../random.js";
import { type Life, mortalStore, startLife, type WriteFault } from "./life.js";
import type { Outcome } from "./outcome.js";

export interface FakeClock {
  advance(ms: number): Promise<unknown>;
  /** Drops every timer, and sets the time. */
  reset(now: number): void;
}

export interface CrashAt {
  write: number;
  fault: WriteFault;
}

interface BotSetup {
  random: Random;
  clock: FakeClock;
  /** The bot adds its writes, crashes, reports and memory to this. */
  outcome: Outcome;
  /** If this is set, that write is the only crash. */
  crashAt: CrashAt | undefined;
  openStore(): Store;
  options(life: Life): Omit<AutoReplyOptions, "store">;
  channel(life: Life): Channel;
}

interface Process {
  life: Life;
  /** This store has no faults, so it suits reading what the bot has written. */
  store: Store;
  replies: AutoReply;
}

export interface Bot {
  /** The bot's latest process. Each restart replaces it. */
  process: Process;
  /** Counts a write, and picks its fault. */
  nextFault(): WriteFault;
  /** A journal with every entry as it was first written, before any erasure. */
  asFirstWritten(conversation: string): Promise<Entry[]>;
  /** Lets time pass, and then restarts the bot if it has crashed. */
  pass(ms: number): Promise<void>;
  stopFor(ms: number): Promise<void>;
}

export function startBot(setup: BotSetup): Bot {
  const { random, clock, outcome, crashAt } = setup;
  const { platform } = outcome;
  const crashRate = random.pick([0, 0.03, 0.15]);

  function nextFault(): WriteFault {
    outcome.writes += 1;
    const fault = pickFault();
    if (fault) outcome.writeFaults.push(Date.now());
    return fault;
  }

  function pickFault(): WriteFault {
    if (crashAt) return outcome.writes === crashAt.write ? crashAt.fault : undefined;
    if (!platform.faulty || !random.chance(crashRate)) return undefined;
    return random.pick(["crash-before", "crash-after", "disk-full"] as const);
  }

  /**
   * A crash changes the zone to another with the same offset, so no schedule may change its time.
   * Once the memory hook has been told a zone it stays, so that repeated calls can be compared.
   */
  const zoneNow = (): string =>
    outcome.memory[0]?.timeZone ?? (outcome.crashes % 2 === 0 ? "UTC" : "Atlantic/Reykjavik");

  const firstVersions = new Map<string, Map<number, Entry>>();
  async function asFirstWritten(store: Store, id: string): Promise<Entry[]> {
    const entries = firstVersions.get(id) ?? new Map<number, Entry>();
    firstVersions.set(id, entries);
    for (const entry of knownEntries(await store.read(id)))
      if (!entries.has(entry.seq)) entries.set(entry.seq, entry);
    return [...entries.values()];
  }

  function boot(): Process {
    const life = startLife();
    const store = setup.openStore();
    const hook: Hook = {
      name: "memory",
      async sessionEnded(session: EndedSession): Promise<void> {
        await life.gate();
        if (platform.faulty && random.chance(0.2)) throw new Error("disk full");
        outcome.memory.push(session);
      },
    };
    const onEvent = (report: Report): void => void (life.alive && outcome.reports.push(report));
    const rewrite: Store["rewrite"] = (id, change) =>
      asFirstWritten(store, id).then(() => store.rewrite(id, change));
    const replies = createAutoReply({
      ...setup.options(life),
      timeZone: zoneNow(),
      store: mortalStore({ ...store, rewrite }, life, nextFault),
      hooks: [hook],
      onEvent,
    });
    void replies.attach(setup.channel(life));
    return { life, store, replies };
  }

  async function stopFor(ms: number): Promise<void> {
    bot.process.life.alive = false;
    await bot.process.store.close();
    clock.reset(Date.now() + ms);
    bot.process = boot();
  }

  async function pass(ms: number): Promise<void> {
    await clock.advance(ms);
    platform.allow();
    if (bot.process.life.alive) return;
    outcome.crashes += 1;
    await stopFor(0);
  }

  const bot: Bot = {
    process: boot(),
    nextFault,
    asFirstWritten: (conversation) => asFirstWritten(bot.process.store, conversation),
    pass,
    stopFor,
  };
  return bot;
}
