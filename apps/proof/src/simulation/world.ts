// Sets one seed's world up. The order of the random draws decides what a seed plays.

import type { Runner, Store } from "@turnkeeper/core";
import { seeded } from "../random.js";
import { ALERTS, hasAlerts, withAlerts } from "./alerts.js";
import { type Bot, type CrashAt, type FakeClock, startBot } from "./bot.js";
import { createControls } from "./controls.js";
import { type Life, startLife } from "./life.js";
import { createModel, type Model } from "./model.js";
import type { Outcome } from "./outcome.js";
import { payTool } from "./payments.js";
import { conversationOf, createPlatform } from "./platform.js";
import { CHATS, codes, erasureOf, type World, wanders } from "./plots.js";
import { hasSupportChat, SUPPORT, withSupportChat } from "./support-chat.js";
import { createTerminal } from "./terminal.js";
import { createProject } from "./workspace.js";

/** Five seconds before a full minute, and far from midnight. */
const START = Date.UTC(2027, 0, 15, 7, 59, 55);

export interface Setup {
  world: World;
  bot: Bot;
  /** What can be seen so far. It grows while the plot is played. */
  outcome: Outcome;
  model: Model;
  chatIds: string[];
  /** Whether chat `b` has a schedule that posts every minute. */
  ticks: boolean;
}

/** Starts the real loop on the store, with a simulated platform and model around it. */
export function setUp(
  seed: number,
  clock: FakeClock,
  openStore: () => Store,
  crashAt?: CrashAt,
): Setup {
  clock.reset(START);
  const random = seeded(seed);
  const idempotent = random.chance(0.5);
  const erasure = erasureOf(seed);
  const platform = createPlatform(random, idempotent);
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
    openStore,
    options: (life) => ({
      ...settings,
      runner: withAlerts(withSupportChat(runnerOf(life), life), life),
      tools: [payTool(life, onPaid)],
    }),
    channel: (life) => platform.channel(life, [...chats, ...support]),
  });
  const openDesk = (chat: string): void =>
    terminal.open(openStore(), runnerOf(startLife()), conversationOf(chat));
  const desk = { openDesk, closeDesk: terminal.close };
  const world = createControls({ random, bot, outcome, chats: chatIds, desk });

  return { world, bot, outcome, model, chatIds, ticks };
}
