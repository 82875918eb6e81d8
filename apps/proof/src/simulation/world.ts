// Sets one seed's world up, plays its plot, and gathers the outcome. The order of the random draws
// decides what a seed plays.

import { usageReport } from "@turnkeeper/auto-reply";
import type { Runner } from "@turnkeeper/core";
import { knownEntries } from "@turnkeeper/core/internal";
import { sqliteInMemory } from "@turnkeeper/sqlite";
import { seeded } from "../random.js";
import { ALERTS, hasAlerts, sendAlerts, withAlerts } from "./alerts.js";
import { type CrashAt, type FakeClock, startBot } from "./bot.js";
import { createControls } from "./controls.js";
import { type Life, startLife } from "./life.js";
import { createModel } from "./model.js";
import type { Outcome } from "./outcome.js";
import { payTool } from "./payments.js";
import { conversationOf, createPlatform } from "./platform.js";
import { CHATS, code, codes, erasureOf, takeBack, talk, wander, wanders } from "./plots.js";
import { askForPeople, hasSupportChat, SUPPORT, withSupportChat } from "./support-chat.js";
import { createTerminal } from "./terminal.js";
import { createProject } from "./workspace.js";

/** Five seconds before a full minute, and far from midnight. */
const START = Date.UTC(2027, 0, 15, 7, 59, 55);
const NEXT_DAY = Date.UTC(2027, 0, 16);

/** Plays one seed on the real loop and store. With `crashAt`, that write is the only crash. */
export async function simulate(
  seed: number,
  clock: FakeClock,
  crashAt?: CrashAt,
): Promise<Outcome> {
  clock.reset(START);
  const random = seeded(seed);
  const idempotent = random.chance(0.5);
  const erasure = erasureOf(seed);
  const platform = createPlatform(random, idempotent);
  const database = sqliteInMemory();
  const terminal = createTerminal();
  const cap = !erasure && !codes(seed) && random.chance(0.1) ? 3 : undefined;
  const project = codes(seed) ? createProject() : undefined;
  const outcome: Outcome = {
    idempotent,
    erasure,
    platform,
    modelInputs: [],
    deeds: [],
    payments: [],
    projectFiles: project?.files,
    memory: [],
    saidAtDesk: terminal.lines,
    journals: new Map(),
    writtenJournals: new Map(),
    storedSessions: "",
    storedFiles: [],
    money: { cap, reported: 0, booked: 0, days: 1 },
    reports: [],
    writes: 0,
    writeFaults: [],
    crashes: 0,
    settled: true,
  };
  // A reply that always fails is retried for a day unless somebody waits behind it. The plot `talk`
  // ends with a `/new` that does, but the other plots do not, so they get no such replies.
  const rates = erasure
    ? { poisonRate: 0, recallRate: 0.5 }
    : { poisonRate: wanders(seed) ? 0 : 0.01, recallRate: 0 };
  function onPaid(invoice: string): void {
    outcome.payments.push(invoice);
    project?.files.add(invoice);
  }
  const traits = { ...rates, payRate: 0.12, grows: seed % 4 < 2 };
  const model = createModel(random, project ? { ...traits, poisonRate: 0, payRate: 0.8 } : traits, {
    onModelInput: (input) =>
      outcome.modelInputs.push({
        ...input,
        posts: platform.posts.map((post) => ({ ...post })),
        deeds: [...outcome.deeds],
      }),
    onDeed: (deed) => outcome.deeds.push(deed),
    onPaid,
    onCost: () => outcome.money.reported++,
  });
  const settings = {
    delivery: random.pick(["automatic", "message_tool_only"] as const),
    unaddressed: random.pick(["context", "room_event"] as const),
    preview: random.chance(0.3),
    limits: { approvalSeconds: 10, usdPerDay: cap },
    profile: project && "project",
    retentionDays: erasure === "retention" ? 1 : undefined,
  };
  const ticks = !erasure && random.chance(0.1);
  const chats = ticks ? [{ id: "b", schedule: [{ cron: "* * * * *", post: "tick" }] }] : [];
  const support = hasSupportChat(seed) ? [SUPPORT] : [];
  const alerts = hasAlerts(seed) ? [ALERTS.id] : [];
  const chatIds = [...CHATS, ...alerts, ...support.map(({ id }) => id)];

  const runnerOf = (life: Life): Runner => ({
    ...model.runner(life),
    workspaces: project?.workspaces(life),
    desk: terminal.desk,
    efforts: ["low"],
    profiles: ["shop"],
    profile: () => ({ hasWorkspace: project !== undefined }),
  });

  const bot = startBot({
    random,
    clock,
    outcome,
    crashAt,
    openStore: database.open,
    options: (life) => ({
      ...settings,
      runner: withAlerts(withSupportChat(runnerOf(life), life), life),
      tools: [payTool(life, onPaid)],
    }),
    channel: (life) => platform.channel(life, [...chats, ...support]),
  });
  const openDesk = (chat: string): void =>
    terminal.open(database.open(), runnerOf(startLife()), conversationOf(chat));
  const desk = { openDesk, closeDesk: terminal.close };
  const world = createControls({ random, bot, outcome, chats: chatIds, desk });

  if (support.length > 0) await askForPeople(world);
  const plot = project ? code : wanders(seed) ? wander : talk;
  if (alerts.length > 0) await sendAlerts(world);
  await (erasure ? takeBack(world, erasure) : plot(world));
  // Faults end here. Ten seconds are enough for a restart, and for a failed hook's retry after it.
  platform.faulty = false;
  for (const ms of [4000, 4000, 2000]) await world.pass(ms);
  await world.settle();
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
