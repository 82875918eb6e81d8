import { plural, showControls } from "../../output.js";
import type { ExportedChat } from "./index.js";

/** A chat's name as somebody may type it. */
const plain = (name: string): string =>
  name.normalize("NFC").trim().replace(/^#/, "").toLowerCase();

/** An export writes a Telegram group's id without the prefix that `turnkeeper status` shows. */
const hasId = ({ id }: ExportedChat, wanted: string): boolean =>
  wanted === id || wanted === `-${id}` || wanted === `-${1e12 + Number(id)}`;

function listOf(chats: readonly ExportedChat[]): string {
  // DiscordChatExporter can cut one channel into several files.
  const counts = new Map<string, number>();
  for (const { id, name, type, messages } of chats) {
    const label = `${id}  ${name || type}`.replace(/\s/g, " ");
    counts.set(label, (counts.get(label) ?? 0) + messages);
  }
  const rows = [...counts].map(([label, count]) => `\n  ${label} (${plural(count, "message")})`);
  return showControls(rows.join(""));
}

/** The parts of the one chat that is meant. Two chats are never mixed, since one may be private. */
export function chooseChat(
  path: string,
  chats: readonly ExportedChat[],
  wanted: string | undefined,
): readonly ExportedChat[] {
  const byId = chats.filter((chat) => wanted === undefined || hasId(chat, wanted.trim()));
  const chosen =
    byId.length > 0 ? byId : chats.filter(({ name }) => plain(name) === plain(wanted ?? ""));
  if (new Set(chosen.map(({ id }) => id)).size === 1) return chosen;
  const problem = chosen.length === 0 ? `has no chat "${wanted}"` : "has several chats";
  throw new Error(
    `${path} ${problem}, so nothing was imported. Choose one with --chat ID:${listOf(chosen.length > 0 ? chosen : chats)}`,
  );
}
