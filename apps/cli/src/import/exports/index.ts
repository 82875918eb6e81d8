// The JSON exports of chat apps. The first reading lists a file's chats, and the second takes one.

import type { ImportedLine } from "@turnkeeper/auto-reply";
import { asForwarded } from "@turnkeeper/core/internal";
import * as z from "zod";
import type { ImportOptions, Sink } from "../reading.js";
import { parseDiscordRow } from "./discord.js";
import type { ExportedMessage, ParsedRow } from "./message.js";
import { streamExport } from "./stream.js";
import { parseTelegramRow } from "./telegram.js";

export interface ExportedChat {
  /** Where the chat lies in its file. */
  place: string;
  id: string;
  name: string;
  type: string;
  platform: string | undefined;
  messages: number;
  firstAt: number;
}

const labelSchema = z.union([z.string(), z.number()]).transform(String).optional().catch(undefined);
const labelsSchema = z.object({ id: labelSchema, name: labelSchema, type: labelSchema });

const parseRow = (value: unknown, { timeZone }: ImportOptions): ParsedRow =>
  "timestamp" in Object(value)
    ? parseDiscordRow(value, timeZone)
    : parseTelegramRow(value, timeZone);

/** Reads the whole file, so that one which is cut off is refused before anything is stored. */
export async function listChats(
  path: string,
  options: ImportOptions,
  progress: Sink["progress"],
): Promise<ExportedChat[]> {
  const chats = new Map<string, ExportedChat>();
  for await (const found of streamExport(path, progress))
    for (const { place, field, value } of found) {
      const blank = { id: place, name: "", type: "", platform: undefined, messages: 0 };
      const chat = chats.get(place) ?? { place, ...blank, firstAt: Infinity };
      chats.set(place, chat);
      if (field !== "messages") {
        const { data } = labelsSchema.safeParse(field === "channel" ? value : { [field]: value });
        for (const key of ["id", "name", "type"] as const) chat[key] = data?.[key] ?? chat[key];
        continue;
      }
      const row = parseRow(value, options);
      if (typeof row === "string") continue;
      chat.platform = row.platform;
      chat.messages += 1;
      chat.firstAt = Math.min(chat.firstAt, row.at);
    }
  const withTalk = [...chats.values()].filter(({ messages }) => messages > 0);
  if (withTalk.length > 0) return withTalk;
  throw new Error(
    `${path} has no messages in the format of Telegram Desktop or DiscordChatExporter. Export a chat as JSON with one of them.`,
  );
}

/** In a direct chat with a bot, that bot was the assistant, also if it is not today's bot. */
const isAssistant = (message: ExportedMessage, chat: ExportedChat, bot: string): boolean =>
  message.authorId === bot ||
  (chat.type === "bot_chat" && message.authorId === chat.id) ||
  (chat.type === "DirectTextChat" && message.fromBot === true);

function toLine(
  message: ExportedMessage,
  chat: ExportedChat,
  options: ImportOptions,
): ImportedLine[] {
  const { author, authorId, files, forward, at } = message;
  const own = [message.text, ...files.map((name) => `[file: ${name}]`)].join(" ").trim();
  if (own === "") return [];
  const text = forward ? asForwarded(own, forward.author) : own;
  // An id from another platform could be somebody else's on this one.
  const idHere = (id: string | undefined): string | undefined =>
    message.platform === options.platform ? id : undefined;
  const line = { text, at, forward: forward && { ...forward, authorId: idHere(forward.authorId) } };
  if (isAssistant(message, chat, options.bot)) return [{ role: "assistant", ...line }];
  return [{ role: "user", speaker: author, speakerId: idHere(authorId), ...line }];
}

export async function readChats(
  path: string,
  chats: readonly ExportedChat[],
  options: ImportOptions,
  sink: Sink,
): Promise<void> {
  for await (const found of streamExport(path, sink.progress)) {
    const lines = found.flatMap(({ place, field, value }) => {
      const chat = chats.find((it) => it.place === place);
      if (!chat || field !== "messages") return [];
      const row = parseRow(value, options);
      if (row === "unreadable") sink.fault();
      return typeof row === "string" ? [] : toLine(row, chat, options);
    });
    await sink.take(lines);
  }
}
