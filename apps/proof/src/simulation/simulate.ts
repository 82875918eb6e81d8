// Plays one seed's plot, and gathers the outcome.

import { usageReport } from "@turnkeeper/auto-reply";
import { knownEntries } from "@turnkeeper/core/internal";
import { sqliteInMemory } from "@turnkeeper/sqlite";
import { hasAlerts, sendAlerts } from "./alerts.js";
import type { CrashAt, FakeClock } from "./bot.js";
import type { Outcome } from "./outcome.js";
import { conversationOf } from "./platform.js";
import { code, codes, takeBack, talk, wander, wanders } from "./plots.js";
import { askForPeople, hasSupportChat } from "./support-chat.js";
import { type Setup, setUp } from "./world.js";

const NEXT_DAY = Date.UTC(2027, 0, 16);

/** Lets the bot finish its work with no further faults. */
export async function endFaults({ world, outcome }: Setup): Promise<void> {
  outcome.platform.faulty = false;
  // Ten seconds are enough for a restart, and for a failed hook's retry after it.
  for (const ms of [4000, 4000, 2000]) await world.pass(ms);
  await world.settle();
}

/** Plays one seed on the real loop and store. With `crashAt`, that write is the only crash. */
export async function simulate(
  seed: number,
  clock: FakeClock,
  crashAt?: CrashAt,
): Promise<Outcome> {
  const database = sqliteInMemory();
  const setup = setUp(seed, clock, database.open, crashAt);
  const { world, bot, outcome, model, chatIds, ticks } = setup;
  const { erasure } = outcome;

  if (hasSupportChat(seed)) await askForPeople(world);
  const plot = codes(seed) ? code : wanders(seed) ? wander : talk;
  if (hasAlerts(seed)) await sendAlerts(world);
  await (erasure ? takeBack(world, erasure) : plot(world));
  await endFaults(setup);
  // Postponed prompts come on the next day. A schedule for every minute would miss its minutes.
  if (!ticks && outcome.reports.some(({ message }) => message.endsWith("was postponed"))) {
    outcome.money.days = 2;
    await world.stopFor(NEXT_DAY - Date.now());
    await world.settle();
  }

  const { store, life } = bot.process;
  for (const chat of chatIds) {
    const id = conversationOf(chat);
    outcome.journals.set(chat, knownEntries(await store.read(id)));
    outcome.writtenJournals.set(chat, await bot.asFirstWritten(id));
    for (const file of (await store.files?.(id).list()) ?? []) outcome.storedFiles.push(file.id);
  }
  outcome.storedSessions = model.stored();
  life.alive = false;
  for (const { costUsd } of await usageReport(store, {
    days: outcome.money.days,
    timeZone: "UTC",
  }))
    outcome.money.booked += costUsd;
  await store.close();
  database.dispose();
  return outcome;
}
