import type { Notes } from "@turnkeeper/core/adapter";
import type { Api } from "./api.js";
import { isDenied } from "./failures.js";
import { pagesAfter } from "./history.js";
import { userSchema } from "./payloads.js";
import { plainText } from "./plain.js";
import { isAfter, lastIdAt } from "./snowflake.js";
import { createLanes } from "./waiting.js";

const REMEMBERED = 32;
/** How far our clock may run ahead of Discord's. */
const CLOCK_MARGIN_MS = 60_000;

export interface Sought {
  channel: string;
  nonce: string;
  text: string;
  /** The size of its file. Discord rewrites names, so they cannot be compared. */
  fileBytes: number | undefined;
  replyTo: string | undefined;
  firstTriedAt: number;
  signal: AbortSignal | undefined;
}

/**
 * History shows no nonces, so a note keeps the nonce of each channel's latest posts. A post with
 * the right words can only be a lost attempt's if no other nonce has claimed it.
 */
export interface Posted {
  claim(channel: string, nonce: string, id: string): Promise<void>;
  /** The id of the post that an earlier attempt made, if it made one. */
  find(sought: Sought): Promise<string | undefined>;
}

const withoutSpace = (text: string): string => text.replace(/\s/g, "");

export function createPosted(api: Api, notes: () => Notes | undefined): Posted {
  const inTurn = createLanes();

  /** Nonces by message id, oldest first. */
  async function claims(channel: string): Promise<Map<string, string>> {
    const key = `posted:${channel}`;
    const note = (await notes()?.list(key))?.get(key) ?? "";
    return new Map(
      [...note.matchAll(/(\d+)=(\S+)/g)].map(([, id = "", nonce = ""]) => [id, nonce]),
    );
  }

  return {
    claim: (channel, nonce, id) =>
      inTurn(channel, async () => {
        const latest = [...(await claims(channel)).set(id, nonce)].slice(-REMEMBERED);
        await notes()?.set(`posted:${channel}`, latest.map((pair) => pair.join("=")).join(" "));
      }),
    async find({ channel, nonce, text, fileBytes, replyTo, firstTriedAt, signal }: Sought) {
      const claimed = await claims(channel);
      for (const [id, by] of claimed) if (by === nonce) return id;

      const byClock = lastIdAt(firstTriedAt - CLOCK_MARGIN_MS);
      // Before the oldest claim of a full note, posts may belong to parts that it has forgotten.
      const [oldest = "0"] = claimed.size === REMEMBERED ? claimed.keys() : [];
      const start = isAfter(oldest, byClock) ? oldest : byClock;
      // The lost attempt may have been a plain one.
      const forms = [text, plainText(text)].map(withoutSpace);
      const bot = await api.call("GET /users/@me", userSchema, { signal });
      try {
        for await (const page of pagesAfter(api, channel, start, signal)) {
          const match = page.find(
            (post) =>
              post.author.id === bot.id &&
              !claimed.has(post.id) &&
              (post.message_reference?.message_id ?? replyTo) === replyTo &&
              post.attachments[0]?.size === fileBytes &&
              forms.includes(withoutSpace(post.content)),
          );
          if (match) return match.id;
        }
      } catch (error) {
        if (!isDenied(error)) throw error;
      }
      return undefined;
    },
  };
}
