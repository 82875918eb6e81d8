// Telegram has no setting for whom a post may notify, so the text itself has to be made safe.

import type { SendFailure } from "@turnkeeper/channel-kit";
import type { MessageEntity } from "grammy/types";
import * as z from "zod";
import { type Client, outcomeOf } from "../client.js";
import type { TelegramPart } from "./render.js";

/** A web address, in which an `@` mentions nobody, or else the `@` that begins a username. */
const ADDRESS_OR_MENTION =
  /(?<![^\s(])https?:\/\/(?:[a-z\d-]+\.)+[a-z]{2,}\/[\w./@-]*|(?<![\p{L}\p{N}_])@(?=\w{2})/gu;
/** Telegram looks for no mentions inside these. */
const LITERAL: readonly MessageEntity["type"][] = ["code", "pre", "text_link"];
/** It looks like `@`, and has the same length, so no entity moves. */
const FULLWIDTH_AT = "\uff20";

/** The part with each `@username` written so that it notifies nobody. */
export function withoutMentions(part: TelegramPart): TelegramPart {
  const literals = (part.entities ?? []).filter(({ type }) => LITERAL.includes(type));
  const isLiteral = (at: number): boolean =>
    literals.some(({ offset, length }) => at >= offset && at < offset + length);
  const text = part.text.replace(ADDRESS_OR_MENTION, (found: string, at: number) =>
    found === "@" && !isLiteral(at) ? FULLWIDTH_AT : found,
  );
  return { ...part, text };
}

const memberSchema = z.object({ user: z.object({ first_name: z.string().optional() }) });

/** Puts a line that mentions each of `ids` above the part. */
export async function withPing(
  client: Client,
  { chat, ids, signal }: { chat: string; ids: readonly string[]; signal: AbortSignal | undefined },
  part: TelegramPart,
): Promise<TelegramPart | SendFailure> {
  const mentions: MessageEntity[] = [];
  let line = "";
  for (const id of ids) {
    const payload = { chat_id: chat, user_id: Number(id) };
    const member = await client.call("getChatMember", payload, memberSchema, { signal });
    // A lookup posts nothing, so losing its answer leaves no doubt about the post.
    if (!member.ok && outcomeOf(member).outcome !== "refused")
      return { outcome: "later", reason: member.reason, waitMs: member.waitMs };
    // The id mentions the person, and the name is only its label.
    const { text: name } = withoutMentions({
      text: (member.ok && member.result.user.first_name) || id,
    });
    if (line) line += ", ";
    const url = `tg://user?id=${id}`;
    mentions.push({ type: "text_link", url, offset: line.length, length: name.length });
    line += name;
  }
  const moved = (part.entities ?? []).map((it) => ({ ...it, offset: it.offset + line.length + 1 }));
  return { text: `${line}\n${part.text}`, entities: [...mentions, ...moved] };
}
