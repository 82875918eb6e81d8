import { createHash } from "node:crypto";
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { type Address, conversationId, type EndedSession, type Hook } from "@turnkeeper/core";
import { parseOptions } from "@turnkeeper/core/internal";
import * as z from "zod";
import { eraseFromSession, removeStartedBefore } from "./erase.js";
import { type MemoryFile, writeMemoryFile } from "./memory-file.js";

export const sessionMemoryOptionsSchema = z.strictObject({
  /** Holds one folder for each conversation. */
  dir: z.string().min(1),
  /** Keep only a session's last messages. Absent: all of them. */
  messages: z.int().positive().optional(),
});
export type SessionMemoryOptions = z.input<typeof sessionMemoryOptionsSchema>;

const PLAIN_ID = /^[a-z0-9-]{1,40}$/;

/** Gives each conversation a name of its own, also on a file system that ignores case. */
function folderName({ platform, bot, chat, thread }: Address): string {
  const ids = thread === undefined ? [platform, bot, chat] : [platform, bot, chat, thread];
  if (ids.every((id) => PLAIN_ID.test(id))) return ids.join("_");
  const readable = ids.map((id) => id.replace(/[^a-z0-9-]+/gi, "-").slice(0, 40)).join("_");
  const digest = createHash("sha256").update(JSON.stringify(ids)).digest("hex");
  return `${readable}+${digest.slice(0, 20)}`;
}

/** A hook that writes a Markdown file for each session that ends. */
export function sessionMemory(options: SessionMemoryOptions): Hook {
  const { dir, messages } = parseOptions("sessionMemory", sessionMemoryOptionsSchema, options);
  const root = resolve(dir);
  const folderOf = (address: Address): string => join(root, folderName(address));

  function fileOf({ address, id, reason, timeZone, lines }: EndedSession): MemoryFile | undefined {
    const [first] = lines;
    if (!first) return undefined;
    return {
      folder: folderOf(address),
      conversation: conversationId(address),
      session: String(id),
      reason,
      timeZone,
      startedAt: first.at,
      endedAt: lines.reduce((latest, { at }) => Math.max(latest, at), first.at),
      messages: messages === undefined ? lines : lines.slice(-messages),
    };
  }

  return {
    name: "session-memory",
    dataDir: root,
    async sessionEnded(session: EndedSession): Promise<void> {
      const file = fileOf(session);
      if (file) await writeMemoryFile(file);
    },
    sessionErased: (session) => eraseFromSession(folderOf(session.address), session, messages),
    expire: (address, before) => removeStartedBefore(folderOf(address), before),
    forget: (address) => rm(folderOf(address), { recursive: true, force: true }),
  };
}
