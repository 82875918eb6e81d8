import { type AutoReply, type AutoReplyOptions, createAutoReply } from "@turnkeeper/auto-reply";
import type {
  Channel,
  EndedSession,
  Hold,
  Hook,
  Report,
  Runner,
  SendOutcome,
  Store,
} from "@turnkeeper/core";
import { sqliteInMemory } from "@turnkeeper/sqlite";
import {
  type MemoryChannel,
  type MemoryChannelOptions,
  type MemoryMessage,
  memoryChannel,
  type RunScript,
  type ScriptedRunner,
  scriptedRunner,
} from "@turnkeeper/testkit";
import { onTestFinished, vi } from "vitest";

export const SECOND = 1000;
export const MINUTE: number = 60 * SECOND;
export const HOUR: number = 60 * MINUTE;

export const ADA = { id: "ada", name: "Ada" };
export const BOB = { id: "bob", name: "Bob" };
/** The conversation of a plain `say`: Ada's direct chat. */
export const DIRECT = "memory:bot:ada";

export const never = (): Promise<never> => new Promise(() => {});

/** A hook whose calls can be inspected. `recorded` gives each session's reason, then its texts. */
export function createHook(name = "memory"): Hook & { recorded(): string[][] } {
  const sessionEnded = vi.fn<(session: EndedSession) => Promise<void>>();
  const recorded = (): string[][] =>
    sessionEnded.mock.calls.map(([{ reason, lines }]) => [
      reason,
      ...lines.map(({ text }) => text),
    ]);
  return { name, sessionEnded, forget: vi.fn(), recorded };
}

/** What a restart can change. */
export interface BotOptions extends Omit<AutoReplyOptions, "runner" | "store" | "onEvent"> {
  wrapStore?(store: Store): Store;
  wrapHold?(hold: Hold): Hold;
  wrapRunner?(runner: Runner): Runner;
  wrapChannel?(channel: Channel): Channel;
}

/** A whole bot in this process. Time is fake, starts at noon UTC, and moves only through `pass`. */
export interface Scene {
  chat: MemoryChannel;
  runner: ScriptedRunner;
  reports: Report[];
  /** These three are those of the bot that runs now. `channel` is what it has attached. */
  readonly replies: AutoReply;
  readonly store: Store;
  readonly channel: Channel;
  /** Says something, and lets the bot do all that it can without time passing. */
  say(text: string, message?: MemoryMessage): Promise<string>;
  /** The texts of all posts. */
  texts(): string[];
  /** The input of each run. */
  inputs(): string[];
  /** The message of each report of an event. */
  reported(event: string): string[];
  /** Loses every session, asks once more, and gives what the new session is told. */
  recap(message?: MemoryMessage): Promise<string | undefined>;
  /** Closes the bot, with as much time as that takes. */
  stop(): Promise<void>;
  /** Ends the bot as a kill does: nothing more is stored or sent. */
  crash(): Promise<void>;
  /** Starts the next bot on the same data, after stopping one that still runs. */
  restart(changes?: BotOptions): Promise<void>;
}

const nextTick = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

/** Moves the clock on, and lets the bot do all that is due. */
export async function pass(ms = 0): Promise<void> {
  await nextTick();
  // What few turns need is loaded on first use, which takes real time.
  await vi.dynamicImportSettled();
  await nextTick();
  await vi.advanceTimersByTimeAsync(ms);
  await vi.dynamicImportSettled();
  await nextTick();
}

/** Moves the clock on until `work` has settled. */
export async function finish<T>(work: Promise<T>): Promise<T> {
  let settled = false;
  void Promise.allSettled([work]).then(() => {
    settled = true;
  });
  await pass();
  for (let seconds = 0; !settled; seconds += 1) {
    if (seconds === 600) throw new Error("It had not finished after ten minutes.");
    await pass(SECOND);
  }
  return work;
}

function killableStore(store: Store, killed: AbortSignal, { wrapHold }: BotOptions): Store {
  const killable = (hold: Hold): Hold => ({
    ...hold,
    lost: AbortSignal.any([hold.lost, killed]),
    async append(...args) {
      killed.throwIfAborted();
      return hold.append(...args);
    },
  });
  return {
    ...store,
    async record(...args) {
      killed.throwIfAborted();
      return store.record(...args);
    },
    work: (channel, holder, stop) =>
      store.work(
        channel,
        async (hold) => {
          const release = await holder(wrapHold ? wrapHold(killable(hold)) : killable(hold));
          killed.throwIfAborted();
          return release;
        },
        stop,
      ),
  };
}

function killableChannel(channel: Channel, killed: AbortSignal): Channel {
  const cutOff = new Promise<SendOutcome>((resolve) => {
    killed.addEventListener("abort", () => resolve({ outcome: "unknown", reason: "killed" }));
  });
  return {
    ...channel,
    send: (delivery) => (killed.aborted ? cutOff : Promise.race([channel.send(delivery), cutOff])),
  };
}

/** Starts a bot for the current test, and ends it afterwards. */
export async function startScene(
  script: RunScript = () => "Fine.",
  { channel: channelOptions, ...first }: BotOptions & { channel?: MemoryChannelOptions } = {},
): Promise<Scene> {
  vi.useFakeTimers({
    now: Date.UTC(2026, 0, 5, 12),
    toFake: ["Date", "setTimeout", "clearTimeout", "setInterval", "clearInterval"],
  });
  const database = sqliteInMemory();
  const chat = memoryChannel(channelOptions);
  const runner = scriptedRunner(script);
  const reports: Report[] = [];
  let options: BotOptions = { timeZone: "UTC", ...first };

  function create(): Pick<Scene, "replies" | "store" | "channel"> & { kill: AbortController } {
    const { wrapStore, wrapHold: _, wrapRunner, wrapChannel, ...rest } = options;
    const kill = new AbortController();
    const store = database.open();
    const killable = killableStore(store, kill.signal, options);
    const replies = createAutoReply({
      ...rest,
      runner: wrapRunner?.(runner) ?? runner,
      store: wrapStore?.(killable) ?? killable,
      onEvent: (report) => void (kill.signal.aborted || reports.push(report)),
    });
    const channel = killableChannel(wrapChannel?.(chat) ?? chat, kill.signal);
    return { replies, store, channel, kill };
  }

  let bot = create();
  const attach = (): Promise<void> => bot.replies.attach(bot.channel).then(() => pass());
  const stop = (): Promise<void> => finish(bot.replies.close());
  function crash(): Promise<void> {
    bot.kill.abort();
    void bot.replies.close();
    return stop();
  }
  onTestFinished(async () => {
    try {
      await crash();
      database.dispose();
    } finally {
      vi.useRealTimers();
    }
  });
  await attach();

  return {
    chat,
    runner,
    reports,
    get replies(): AutoReply {
      return bot.replies;
    },
    get store(): Store {
      return bot.store;
    },
    get channel(): Channel {
      return bot.channel;
    },
    async say(text, message): Promise<string> {
      const id = await chat.say(text, message);
      await pass();
      return id;
    },
    texts: () => chat.posts().map(({ text }) => text),
    inputs: () => runner.requests.map(({ input }) => input),
    reported: (event) => reports.filter((it) => it.event === event).map(({ message }) => message),
    async recap(message): Promise<string | undefined> {
      chat.onSend(undefined);
      runner.sessions.clear();
      await chat.say("And?", message);
      await pass();
      return runner.requests.at(-1)?.input;
    },
    stop,
    crash,
    async restart(changes): Promise<void> {
      await stop();
      options = { ...options, ...changes };
      bot = create();
      await attach();
    },
  };
}
