import type {
  Channel,
  ChatSettings,
  Delivery,
  InboundMessage,
  Inbox,
  Sender,
  SendOutcome,
} from "@turnkeeper/core";
import type { Random } from "../random.js";
import type { Life } from "./life.js";

export interface SimPost {
  chat: string;
  /** The keys of the delivery that created the post, and of the one that last changed it. */
  firstKey: string;
  key: string;
  text: string;
  /** The texts that the post had before each edit. */
  earlier: string[];
  removedAt?: number;
  hasButtons?: boolean;
  /** The text of a question's post once the question is over. `text` stays as it was asked. */
  closedText?: string;
}

const FAULTS = [
  "500",
  "500",
  "429",
  "403",
  "lost-request",
  "lost-response",
  "lost-in-502",
] as const;

/** One send or edit, as the platform saw it. */
interface Attempt {
  chat: string;
  key: string;
  at: number;
  result: "sent" | (typeof FAULTS)[number];
}

export const conversationOf = (chat: string): string => `sim:1:${chat}`;

export const splitIntoParts = (markdown: string): string[] => markdown.split(" | ");

/** The admin, who allows whatever she is asked. */
export const ADA: Sender = { id: "7", name: "Ada" };

export interface Platform {
  /** Every message, in order. */
  said: { chat: string; message: InboundMessage }[];
  posts: SimPost[];
  attempts: Attempt[];
  /** Whether sends, removals and writes still fail at random. */
  faulty: boolean;
  /** Whether the bot has confirmed all that people did. */
  isConfirmed(): boolean;
  say(chat: string, message: InboundMessage): void;
  delete(chat: string, id: string): void;
  /** Presses Allow on each question that has appeared since the last call. */
  allow(): void;
  channel(life: Life, chats: readonly ChatSettings[]): Channel;
}

/** A chat platform that redelivers unconfirmed messages, and fails in every way that a send can. */
export function createPlatform(random: Random, idempotent: boolean): Platform {
  const events: ((inbox: Inbox) => Promise<unknown>)[] = [];
  const unpressed = new Map<string, { chat: string; value: string }>();
  let confirmed = 0;

  function post({ place: { chat }, key, part, replace, file, buttons }: Delivery): string {
    const text = file ? Buffer.from(file.data).toString() : part.text;
    if (buttons?.[0]) unpressed.set(`${chat}/${key}`, { chat, value: buttons[0].value });
    const same = idempotent
      ? platform.posts.findIndex((other) => other.chat === chat && other.key === key)
      : -1;
    const edited = replace === undefined ? undefined : platform.posts[Number(replace)];
    if (edited && key.endsWith("#closed")) {
      Object.assign(edited, { closedText: text, hasButtons: buttons !== undefined });
      return String(replace);
    }
    if (edited) {
      edited.earlier.push(edited.text);
      Object.assign(edited, { text, key });
      return String(replace);
    }
    if (same >= 0) return String(same);
    const hasButtons = buttons !== undefined;
    return String(
      platform.posts.push({ chat, firstKey: key, key, text, earlier: [], hasButtons }) - 1,
    );
  }

  function pickResult({ part, replace }: Delivery): Attempt["result"] {
    if (part.text.startsWith("poison")) return "500";
    const result = platform.faulty && random.chance(0.25) ? random.pick(FAULTS) : "sent";
    // This platform never refuses an edit.
    return result === "403" && replace !== undefined ? "500" : result;
  }

  function attempt(delivery: Delivery): SendOutcome {
    const result = pickResult(delivery);
    const { place, key } = delivery;
    platform.attempts.push({ chat: place.chat, key, at: Date.now(), result });
    switch (result) {
      case "500":
        return { outcome: "later", reason: "500" };
      case "429":
        return { outcome: "later", reason: "429", waitMs: 3000 };
      case "403":
        return { outcome: "refused", reason: "403" };
      case "lost-request":
        return { outcome: "unknown", reason: "reset" };
      case "lost-response":
        post(delivery);
        return { outcome: "unknown", reason: "reset" };
      case "lost-in-502":
        if (random.chance(0.5)) post(delivery);
        return { outcome: "unknown", reason: "502", serverError: true };
      case "sent":
        return { outcome: "sent", id: post(delivery) };
    }
  }

  let wake = (): void => {};
  const nextMessage = (): Promise<void> =>
    new Promise((resolve) => {
      wake = resolve;
    });

  async function poll(inbox: Inbox): Promise<never> {
    // The last confirmation may have died with the process.
    for (let next = Math.max(0, confirmed - random.below(3)); ; await nextMessage()) {
      for (let event = events[next]; event; event = events[next]) {
        await event(inbox);
        next += 1;
        confirmed = Math.max(confirmed, next);
      }
    }
  }

  function emit(event: (typeof events)[number]): void {
    events.push(event);
    wake();
  }

  const platform: Platform = {
    said: [],
    posts: [],
    attempts: [],
    faulty: true,
    isConfirmed: () => confirmed === events.length,
    say(chat: string, message: InboundMessage): void {
      platform.said.push({ chat, message });
      emit((inbox) => inbox.receive({ chat }, message));
    },
    delete: (chat, id) => emit((inbox) => inbox.deleted({ chat }, [id])),
    allow(): void {
      for (const { chat, value } of unpressed.values())
        emit((inbox) => inbox.press({ chat }, ADA, value));
      unpressed.clear();
    },
    channel: (life, chats) => ({
      platform: "sim",
      admins: [ADA.id],
      chats,
      maxFileBytes: 1000,
      idempotent,
      settings: ({ chat }) => chats.find(({ id }) => id === chat) ?? { id: chat },
      listen: async (connect) => void poll(await connect({ id: "1", handle: "bot" })),
      stop: async () => {},
      render: (markdown) => splitIntoParts(markdown).map((text) => ({ text })),
      async send(delivery: Delivery): Promise<SendOutcome> {
        await life.gate();
        const outcome = attempt(delivery);
        await life.sleep(random.below(60));
        return outcome;
      },
      async remove(_, id): Promise<SendOutcome> {
        await life.gate();
        if (platform.faulty && random.chance(0.25)) return { outcome: "later", reason: "500" };
        const removed = platform.posts[Number(id)];
        if (removed) removed.removedAt ??= Date.now();
        return { outcome: "sent", id };
      },
      typing: async () => {},
      download: async ({ ref }) => Buffer.from(`filed-${ref}`),
    }),
  };
  return platform;
}
