import { type AutoReply, createAutoReply, sendTo, usageReport } from "@turnkeeper/auto-reply";
import type { EndedSession, Hook, Report, Runner, SpokenLine, Store } from "@turnkeeper/core";
import { type Entry, ERASURE_JOURNAL, knownEntries, restoreState } from "@turnkeeper/core/internal";
import { sqliteInMemory } from "@turnkeeper/sqlite";
import { seeded } from "../random.js";
import { ALERTS, hasAlerts, sendAlerts, withAlerts } from "./alerts.js";
import { type Life, mortalStore, startLife, type WriteFault } from "./life.js";
import { createModel, type Deed, type ModelInput } from "./model.js";
import { payTool } from "./payments.js";
import { ADA, createPlatform, type Platform, type SimPost } from "./platform.js";
import {
  CHATS,
  code,
  codes,
  type Erasure,
  erasureOf,
  hasFile,
  takeBack,
  talk,
  type World,
  wander,
  wanders,
} from "./plots.js";
import { askForPeople, hasSupportChat, SUPPORT, withSupportChat } from "./support-chat.js";
import { createTerminal } from "./terminal.js";
import { createProject } from "./workspace.js";

export interface FakeClock {
  advance(ms: number): Promise<unknown>;
  /** Drops every timer, and sets the time. */
  reset(now: number): void;
}

/** Five seconds before a full minute, and far from midnight. */
const START = Date.UTC(2027, 0, 15, 7, 59, 55);
const NEXT_DAY = Date.UTC(2027, 0, 16);

/** All that can be seen of one simulation afterwards. */
export interface Outcome {
  /** Whether the platform drops a send whose key it has seen before. */
  idempotent: boolean;
  erasure: Erasure | undefined;
  platform: Platform;
  /** Each run's input, with the posts and the deeds that there were when the run began. */
  modelInputs: (ModelInput & { posts: SimPost[]; deeds: Deed[] })[];
  deeds: Deed[];
  /** An invoice is listed once for each time that it was paid. */
  payments: string[];
  /** The files of the project, in the seeds that have one. Each payment has left one there. */
  projectFiles: Set<string> | undefined;
  /** Every call of the memory hook that succeeded. */
  memory: EndedSession[];
  saidAtDesk: SpokenLine[];
  journals: Map<string, Entry[]>;
  /** Each chat's journal with every entry as it was first written, before any erasure. */
  writtenJournals: Map<string, Entry[]>;
  /** All the text that the model's sessions still hold. */
  storedSessions: string;
  /** The ids of the files that the store still has. */
  storedFiles: string[];
  /** In dollars: the day's cap, what the model reported, and what the ledger has for `days`. */
  money: { cap: number | undefined; reported: number; booked: number; days: number };
  reports: Report[];
  writes: number;
  /** The time of each write that crashed or found the disk full. */
  writeFaults: number[];
  crashes: number;
  /** Whether the bot ran out of work each time that it was given the time to. */
  settled: boolean;
}

/** Plays one seed on the real loop and store. With `crashAt`, that write is the only crash. */
export async function simulate(
  seed: number,
  clock: FakeClock,
  crashAt?: { write: number; fault: WriteFault },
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
  const traits = { ...rates, grows: seed % 4 < 2 };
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

  const runnerOf = (life: Life): Runner => ({
    ...model.runner(life),
    workspaces: project?.workspaces(life),
    desk: terminal.desk,
    efforts: ["low"],
    profiles: ["shop"],
    profile: () => ({ hasWorkspace: project !== undefined }),
  });

  function boot(): { life: Life; store: Store; replies: AutoReply } {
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
    const rewrite: Store["rewrite"] = (id, change) =>
      asFirstWritten(store, id).then(() => store.rewrite(id, change));
    const replies = createAutoReply({
      ...settings,
      timeZone: zoneNow(),
      runner: withAlerts(withSupportChat(runnerOf(life), life), life),
      store: mortalStore({ ...store, rewrite }, life, nextFault),
      hooks: [hook],
      tools: [payTool(life, onPaid)],
      onEvent,
    });
    void replies.attach(platform.channel(life, [...chats, ...support]));
    return { life, store, replies };
  }

  let bot = boot();
  async function stopFor(ms: number): Promise<void> {
    bot.life.alive = false;
    await bot.store.close();
    clock.reset(Date.now() + ms);
    bot = boot();
  }

  async function pass(ms: number): Promise<void> {
    await clock.advance(ms);
    platform.allow();
    if (bot.life.alive) return;
    outcome.crashes += 1;
    await stopFor(0);
  }

  /** A recurring or a postponed schedule counts as work only while it is overdue. */
  async function isIdle(chat: string): Promise<boolean> {
    const id = `sim:1:${chat}`;
    const state = restoreState(await bot.store.load(id));
    if (!state) throw new Error("The checkpoint cannot be read.");
    const { queue, outbox, progress, questions, files, schedules } = state;
    const work = [
      queue.requests,
      outbox.replies,
      progress.posts,
      questions,
      state.questionPosts,
      files,
      state.erasure,
    ];
    const [oldest] = erasure ? await bot.store.read(id, { types: ["message"], limit: 1 }) : [];
    const isOverdue = (oldest?.at ?? Infinity) < Date.now() - 86_400_000;
    return (
      !state.turn &&
      !state.desk &&
      !isOverdue &&
      work.every(({ length }) => length === 0) &&
      schedules.every(
        ({ cron, every, dueAt, postponed }) =>
          (postponed?.until ?? (cron || every ? dueAt : 0)) > Date.now(),
      )
    );
  }

  async function settle(): Promise<void> {
    for (let round = 0; round < 200; round++) {
      await pass(2000);
      const idle = await Promise.all(chatIds.map(isIdle));
      if (bot.life.alive && platform.isConfirmed() && idle.every(Boolean)) return;
    }
    outcome.settled = false;
  }

  const world: World = {
    random,
    pass,
    settle,
    stopFor,
    delete: platform.delete,
    async send(chat, message): Promise<void> {
      let isStored = false;
      for (let round = 0; round < 200 && !isStored; round++) {
        const store = mortalStore(bot.store, bot.life, nextFault);
        void Promise.allSettled([sendTo(store, `sim:1:${chat}`, message)]).then(([{ status }]) => {
          isStored ||= status === "fulfilled";
        });
        await pass(100);
      }
    },
    openDesk: (chat) => terminal.open(database.open(), runnerOf(startLife()), `sim:1:${chat}`),
    closeDesk: terminal.close,
    say(chat, { words, callsBot = true, by: sender = ADA }): string {
      const id = `${chat}${String(platform.said.length).padStart(2, "0")}`;
      const message = { id, sender, text: words ?? `said-${id}`, sentAt: Date.now(), callsBot };
      const file = { kind: "file", name: "notes.txt", ref: id } as const;
      const attachments = !words && hasFile(id) ? [file] : undefined;
      platform.say(chat, { ...message, attachments, direct: false, fromBot: false });
      return id;
    },
    async forgetPerson(id: string): Promise<void> {
      for (let round = 0; round < 200 && !platform.isConfirmed(); round++) await pass(500);
      for (let isDone = false; !isDone; ) {
        const { replies, life } = bot;
        let isOver = false;
        void Promise.allSettled([replies.forgetPerson(`sim:${id}`)]).then(([{ status }]) => {
          [isOver, isDone] = [true, isDone || status === "fulfilled"];
        });
        while (!isOver && life.alive) await pass(100);
        // Once the request is recorded, the bot must finish it unasked, at its next start at the latest.
        if (isDone || (await bot.store.read(ERASURE_JOURNAL, { limit: 1 })).length === 0) continue;
        isDone = true;
        await stopFor(0);
        const assigned = { types: ["erasure-assigned"] };
        for (let round = 0; round < 200; round++)
          if ((await bot.store.read(ERASURE_JOURNAL, assigned)).length === 0) await pass(500);
      }
    },
  };
  if (support.length > 0) await askForPeople(world);
  const plot = project ? code : wanders(seed) ? wander : talk;
  if (alerts.length > 0) await sendAlerts(world);
  await (erasure ? takeBack(world, erasure) : plot(world));
  // Faults end here. Ten seconds are enough for a restart, and for a failed hook's retry after it.
  platform.faulty = false;
  for (const ms of [4000, 4000, 2000]) await pass(ms);
  await settle();
  // Postponed prompts come on the next day. A schedule for every minute would miss its minutes.
  if (!ticks && outcome.reports.some(({ message }) => message.endsWith("was postponed"))) {
    outcome.money.days = 2;
    await stopFor(NEXT_DAY - Date.now());
    await settle();
  }

  for (const chat of chatIds) {
    const id = `sim:1:${chat}`;
    outcome.journals.set(chat, knownEntries(await bot.store.read(id)));
    outcome.writtenJournals.set(chat, await asFirstWritten(bot.store, id));
    for (const file of (await bot.store.files?.(id).list()) ?? [])
      outcome.storedFiles.push(file.id);
  }
  outcome.storedSessions = model.stored();
  bot.life.alive = false;
  for (const { costUsd } of await usageReport(bot.store, {
    days: outcome.money.days,
    timeZone: "UTC",
  }))
    outcome.money.booked += costUsd;
  await bot.store.close();
  database.dispose();
  return outcome;
}
