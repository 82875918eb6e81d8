// Reads a chat's memory files, and holds each against the chat as the platform has it.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { KnownEntry } from "@turnkeeper/core";
import type { ChatLine, MemoryFile, Platform } from "../web/view.js";
import { ofType, replyOf, requestOf } from "./journal.js";

const SPEECH: readonly string[] = ["tool", "text", "post"];

/** The messages of a memory file, each with its further lines. */
export const recordsOf = (text: string): string[] =>
  (text.match(/^(user|assistant)\b.*(\n+ {2}.*)*/gm) ?? []).map((record) =>
    record.replaceAll("\n  ", "\n"),
  );

/** The lines of the chat that belong to the session which the entry `endedAt` ended. */
function linesOfSession(
  chat: readonly ChatLine[],
  journal: readonly KnownEntry[],
  endedAt: number,
): ChatLine[] {
  const ends = ofType(journal, "session-ended");
  let session = ends[0];
  return chat.filter(({ from, id }) => {
    const [entry, mark] =
      from === "Ada"
        ? ([requestOf(journal, id), "heard"] as const)
        : ([replyOf(journal, id), "said"] as const);
    // A line that the journal lacks, such as a post that came twice, goes with the line before it.
    if (entry) session = ends.find(({ upTo }) => entry.seq <= upTo[mark]);
    return session?.seq === endedAt;
  });
}

function compare(
  text: string,
  lines: readonly ChatLine[],
  journal: readonly KnownEntry[],
): Pick<MemoryFile, "inChat" | "inFile" | "leftOut"> {
  const leftOut: MemoryFile["leftOut"] = [];
  let inChat = 0;
  for (const line of lines) {
    const reply = replyOf(journal, line.id);
    const asked = ofType(journal, "approval-asked").findLast(({ seq }) => seq < (reply?.seq ?? 0));
    if (reply?.source === "approval" && asked?.form.kind === "choice") {
      // The post shows both the question and the button that was pressed, which are two messages.
      const press = ofType(journal, "pressed").find(({ approval }) => approval === asked.approval);
      inChat += press?.choice === undefined ? 1 : 2;
    } else if (reply && !SPEECH.includes(reply.source))
      leftOut.push({ kind: reply.source === "approval" ? "approval" : "notice", text: line.text });
    // A long answer is several posts and one message, and a command is no message.
    else if (line.id && !reply?.part && requestOf(journal, line.id)?.type !== "command") inChat++;
  }
  return { inChat, inFile: recordsOf(text).length, leftOut };
}

/** The platform's memory files, oldest first. */
export function readMemory(
  root: string,
  platform: Platform,
  chat: readonly ChatLine[],
  journal: readonly KnownEntry[],
): MemoryFile[] {
  const paths = existsSync(root) ? readdirSync(root, { recursive: true, encoding: "utf8" }) : [];
  return paths
    .filter((path) => path.startsWith(platform) && path.endsWith(".md"))
    .map((path) => {
      const text = readFileSync(join(root, path), "utf8");
      const session = Number(/^- Session: (\d+)/m.exec(text)?.[1]);
      const lines = linesOfSession(chat, journal, session);
      return { name: basename(path), session, text, ...compare(text, lines, journal) };
    })
    .toSorted((a, b) => a.session - b.session);
}
