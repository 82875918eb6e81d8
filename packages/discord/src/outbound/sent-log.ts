import { createQueues, type Lifecycle, readNote } from "@turnkeeper/channel-kit";
import type { Delivery } from "@turnkeeper/core/adapter";
import { unlessDenied } from "../api/failures.js";
import type { Message } from "../api/message.js";
import { userSchema } from "../api/payloads.js";
import type { Api } from "../api/rest.js";
import { isAfter, lastIdAt } from "../api/snowflake.js";
import { plainText } from "./plain.js";

/** A note with a channel's latest posts, as `id=nonce` pairs. */
const POSTED = "posted:";
const POSTS_KEPT = 32;
/** How far this machine's clock may run ahead of Discord's. */
const CLOCK_MARGIN_MS = 60_000;

interface Search {
  channel: string;
  nonce: string;
  delivery: Delivery;
  firstTriedAt: number;
  /** Gives the channel's messages after an id, among which the bot's post may be. */
  candidates(after: string, bot: string): AsyncIterable<Message[]>;
}

/**
 * Finds the post of an attempt whose answer was lost. History shows no nonces, so the log keeps the
 * nonce of each channel's latest posts. A post with the right words is the lost one only if the log
 * does not have it under another nonce.
 */
export interface SentLog {
  add(channel: string, nonce: string, id: string): Promise<void>;
  /** The id of the post that an earlier attempt made, if it made one. */
  find(search: Search): Promise<string | undefined>;
}

const withoutSpace = (text: string): string => text.replace(/\s/g, "");

function showsDelivery(post: Message, { part, file, replyTo }: Delivery): boolean {
  // The lost attempt may have been sent with or without its formatting.
  const forms = [part.text, plainText(part.text)].map(withoutSpace);
  return (
    (post.message_reference?.message_id ?? replyTo) === replyTo &&
    // Discord rewrites the names of files, so only their sizes can be compared.
    post.attachments[0]?.size === file?.data.length &&
    forms.includes(withoutSpace(post.content))
  );
}

export function createSentLog(api: Api, { inbox }: Pick<Lifecycle, "inbox">): SentLog {
  const queues = createQueues();

  /** Nonces by message id, oldest first. */
  async function read(channel: string): Promise<Map<string, string>> {
    const note = (await readNote(inbox()?.notes, POSTED + channel)) ?? "";
    return new Map(
      [...note.matchAll(/(\d+)=(\S+)/g)].map(([, id = "", nonce = ""]) => [id, nonce]),
    );
  }

  async function find(search: Search): Promise<string | undefined> {
    const { channel, nonce, delivery, firstTriedAt, candidates } = search;
    const logged = await read(channel);
    for (const [id, loggedNonce] of logged) if (loggedNonce === nonce) return id;

    const byClock = lastIdAt(firstTriedAt - CLOCK_MARGIN_MS);
    // Once the log is full, a post from before its oldest entry may belong to any part.
    const [oldest = "0"] = logged.size === POSTS_KEPT ? logged.keys() : [];
    const bot = await api.call("GET /users/@me", userSchema, { signal: delivery.signal });
    for await (const page of candidates(isAfter(oldest, byClock) ? oldest : byClock, bot.id)) {
      const match = page.find(
        (post) =>
          post.author.id === bot.id && !logged.has(post.id) && showsDelivery(post, delivery),
      );
      if (match) return match.id;
    }
    return undefined;
  }

  return {
    add: (channel, nonce, id) =>
      queues(channel, async () => {
        const latest = [...(await read(channel)).set(id, nonce)].slice(-POSTS_KEPT);
        await inbox()?.notes.set(POSTED + channel, latest.map((pair) => pair.join("=")).join(" "));
      }),
    find: (search) => unlessDenied(find(search)),
  };
}
