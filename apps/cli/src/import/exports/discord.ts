// DiscordChatExporter's JSON.

import { parseTime } from "@turnkeeper/core/internal";
import * as z from "zod";
import type { ParsedRow } from "./message.js";

const words = z.string().nullish();

const contentSchema = z.object({
  content: z.string(),
  attachments: z.array(z.object({ fileName: z.string() })).nullish(),
  embeds: z
    .array(
      z.object({
        title: words,
        description: words,
        fields: z.array(z.object({ name: z.string(), value: z.string() })).nullish(),
      }),
    )
    .nullish(),
});

const rowSchema = contentSchema.extend({
  type: z.string().nullish(),
  timestamp: z.string(),
  author: z.object({
    id: z.string(),
    name: z.string(),
    nickname: words,
    isBot: z.boolean().nullish(),
  }),
  forwardedMessage: contentSchema.nullish(),
});

/** The exporter writes a type for which it has no name as a number. 20 and 23 answer a command. */
const SPOKEN_TYPES: ReadonlySet<string> = new Set(["Default", "Reply", "20", "23"]);

/** Under a person's text an embed is a link's preview. Bots often post nothing but an embed. */
function textOf({ content, embeds }: z.infer<typeof contentSchema>, fromBot: boolean): string {
  const embedded = ((fromBot || content === "") && embeds) || [];
  const lines = embedded.flatMap(({ title, description, fields }) => [
    title,
    description,
    ...(fields ?? []).map(({ name, value }) => `${name}: ${value}`),
  ]);
  return [content, ...lines].filter(Boolean).join("\n");
}

export function parseDiscordRow(value: unknown, timeZone: string): ParsedRow {
  const { data: row } = rowSchema.safeParse(value);
  const at = row && parseTime(row.timestamp, timeZone);
  if (!row || at === undefined) return "unreadable";
  if (!SPOKEN_TYPES.has(row.type ?? "Default")) return "service";
  const { author, forwardedMessage } = row;
  const content = forwardedMessage ?? row;
  const fromBot = author.isBot === true;
  return {
    platform: "discord",
    authorId: author.id,
    author: author.nickname || author.name,
    fromBot,
    text: textOf(content, fromBot),
    files: (content.attachments ?? []).map(({ fileName }) => fileName),
    at,
    // Discord does not tell who wrote a forwarded message.
    forward: forwardedMessage ? {} : undefined,
  };
}
