import type { Channel, Delivery, InboundMessage, Inbox, SendOutcome } from "@turnkeeper/core";
import type { Random } from "../random.js";
import type { Life } from "./life.js";

export interface SimPost {
  chat: string;
  key: string;
  text: string;
  earlier: string[];
}

export interface Platform {
  /** Every message, in order. */
  said: { chat: string; message: InboundMessage }[];
  posts: SimPost[];
  /** `chat/key` of each part that the platform refused, and of each request that it never got. */
  refused: Set<string>;
  lost: string[];
  faulty: boolean;
  confirmed: number;
  say(chat: string, message: InboundMessage): void;
  channel(life: Life): Channel;
}

/** A chat platform that redelivers what was not confirmed, and fails in every way that a send can. */
export function createPlatform(random: Random, idempotent: boolean): Platform {
  function post({ place: { chat }, key, part, replace }: Delivery): string {
    const same = idempotent
      ? platform.posts.findIndex((other) => other.chat === chat && other.key === key)
      : -1;
    const edited = replace === undefined ? undefined : platform.posts[Number(replace)];
    if (edited) {
      edited.earlier.push(edited.text);
      Object.assign(edited, { text: part.text, key });
      return String(replace);
    }
    return String(
      same >= 0 ? same : platform.posts.push({ chat, key, text: part.text, earlier: [] }) - 1,
    );
  }

  function attempt(delivery: Delivery): SendOutcome {
    const name = `${delivery.place.chat}/${delivery.key}`;
    const faults = ["500", "500", "429", "403", "lost-request", "lost-response"] as const;
    switch (platform.faulty && random.chance(0.25) ? random.pick(faults) : undefined) {
      case "500":
        return { outcome: "later", reason: "500" };
      case "429":
        return { outcome: "later", reason: "429", waitMs: 3000 };
      case "403":
        if (delivery.replace !== undefined) return { outcome: "later", reason: "500" };
        platform.refused.add(name);
        return { outcome: "refused", reason: "403" };
      case "lost-request":
        platform.lost.push(name);
        return { outcome: "unknown", reason: "reset" };
      case "lost-response":
        post(delivery);
        return { outcome: "unknown", reason: "reset" };
      default:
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
    for (let next = Math.max(0, platform.confirmed - random.below(3)); ; await nextMessage()) {
      for (let said = platform.said[next]; said; said = platform.said[next]) {
        await inbox.receive({ chat: said.chat }, said.message);
        next += 1;
        platform.confirmed = Math.max(platform.confirmed, next);
      }
    }
  }

  const platform: Platform = {
    said: [],
    posts: [],
    refused: new Set(),
    lost: [],
    faulty: true,
    confirmed: 0,
    say(chat: string, message: InboundMessage): void {
      platform.said.push({ chat, message });
      wake();
    },
    channel: (life) => ({
      platform: "sim",
      admins: [],
      idempotent,
      settings: ({ chat }) => ({ id: chat }),
      listen: async (connect) => void poll(await connect({ id: "1", handle: "bot" })),
      stop: async () => {},
      render: (markdown) => markdown.split(" | ").map((text) => ({ text })),
      async send(delivery: Delivery): Promise<SendOutcome> {
        await life.gate();
        const outcome = attempt(delivery);
        await life.sleep(random.below(60));
        return outcome;
      },
      typing: async () => {},
      download: () => Promise.reject(new Error("There are no files.")),
    }),
  };
  return platform;
}
