import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { type AutoReplyOptions, createAutoReply } from "@turnkeeper/auto-reply";
import type {
  Bot,
  Channel,
  Inbox,
  Place,
  Reporter,
  RunEvent,
  Runner,
  Store,
} from "@turnkeeper/core";
import { LIMITS } from "./bot.js";
import { ANSWER, QUESTION } from "./stand-ins.js";

/** The real loop on a real store, between a runner and a channel that take no time. */
export interface Pipeline {
  /** Resolves to the question's id, when the answer is sent. */
  ask(place: Place): Promise<string>;
  /** Resolves when the message is erased from the store. */
  delete(place: Place, id: string): Promise<void>;
  /** Resolves when the chat command's reply is sent. */
  sendCommand(place: Place, command: string): Promise<unknown>;
  close(): Promise<void>;
}

const nothing = async (): Promise<void> => {};

const runner: Runner = {
  provider: "in-process",
  account: "default",
  start: nothing,
  forget: nothing,
  close: nothing,
  async *run({ sessionId = randomUUID() }): AsyncGenerator<RunEvent> {
    yield { type: "text", text: ANSWER };
    yield { type: "end", outcome: "completed", text: ANSWER, sessionId };
  },
};

/** All pipelines share this counter, so that messages after a restart are not taken for redeliveries. */
let lastId = 1e9;

const keyOf = ({ chat, thread }: Place): string => `${chat}/${thread}`;

/** The channel poses as the Telegram bot `bot`, so that the built command can take its store over. */
export async function startPipeline(
  store: Store,
  bot: Bot,
  options: Pick<AutoReplyOptions, "session" | "hooks"> = {},
): Promise<Pipeline> {
  const waiters = new Map<string, (text: string) => void>();
  let inbox: Inbox | undefined;
  const channel: Channel = {
    platform: "telegram",
    admins: [],
    idempotent: false,
    settings: ({ chat }) => ({ id: chat }),
    async listen(connect): Promise<void> {
      inbox = await connect(bot);
    },
    stop: nothing,
    typing: nothing,
    render: (text) => [{ text }],
    async send({ place, part }) {
      waiters.get(keyOf(place))?.(part.text);
      waiters.delete(keyOf(place));
      return { outcome: "sent", id: String(++lastId) };
    },
    download: () => Promise.reject(new Error("The benchmark sends no files.")),
  };
  const events = new EventEmitter();
  const onEvent: Reporter = ({ event }) => void events.emit(event);
  const replies = createAutoReply({ runner, store, limits: LIMITS, onEvent, ...options });
  await replies.attach(channel);

  async function say(place: Place, text: string, id = String(++lastId)): Promise<string> {
    const replied = new Promise<string>((resolve) => waiters.set(keyOf(place), resolve));
    const sender = { id: place.thread ?? "1", name: "Ada" };
    const message = { id, sender, text, sentAt: Date.now(), direct: false };
    await inbox?.receive(place, { ...message, callsBot: true, fromBot: false });
    return replied;
  }

  return {
    async ask(place: Place): Promise<string> {
      const id = String(++lastId);
      const reply = await say(place, QUESTION, id);
      if (reply !== ANSWER) throw new Error(`The loop posted "${reply}" instead of the answer.`);
      return id;
    },
    async delete(place: Place, id: string): Promise<void> {
      await Promise.all([once(events, "erasure-ended"), inbox?.deleted(place, [id])]);
    },
    sendCommand: say,
    close: replies.close,
  };
}

/** Repeats `round` until the conversation's journal has at least this many entries. */
export async function fillJournal(
  store: Store,
  conversation: string,
  entries: number,
  round: () => Promise<unknown>,
): Promise<void> {
  const length = async (): Promise<number> =>
    (await store.read(conversation, { newestFirst: true, limit: 1 }))[0]?.seq ?? 0;
  while ((await length()) < entries) {
    await round();
    // On SQLite nothing in this loop waits for I/O, so signals would never be heard.
    await new Promise(setImmediate);
  }
}
