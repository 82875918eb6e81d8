// Lists what a turn did that restoring files does not take back.

import { clip, codeSpan } from "../../text/quote.js";
import { endedCalls } from "../calls/notes.js";
import type { Read } from "../kernel/entry.js";

const MOST_READ = 1000;
const SHOWN_CHARS = 160;

/**
 * Any command may have had an effect outside the workspace. One with such a word very likely had,
 * so it is kept when a long list is cut.
 */
const REACHES_OUT =
  /\b(push|commit|merge|rebase|reset|tag|publish|deploy|release|migrate|curl|wget|ssh|scp|rsync|gh|docker|kubectl|terraform)\b/;

/** The calls since the turn began, as Markdown, without the edits of the files in `restored`. */
export async function otherEffects(
  read: Read,
  turn: number,
  restored: ReadonlySet<string>,
): Promise<string[]> {
  const outward = new Set<string>();
  const others = new Set<string>();
  let count = 0;
  for await (const [{ tool, command, path }, { outcome }] of endedCalls(read, turn)) {
    if (++count > MOST_READ) break;
    const isEdit = path !== undefined;
    if (outcome === "denied" || (isEdit && (outcome === "failed" || restored.has(path)))) continue;
    // The part of a long script that reaches out must not be cut off.
    const found = REACHES_OUT.exec(command ?? "")?.index;
    const start = Math.max(0, (found ?? 0) - SHOWN_CHARS / 2);
    const text = command
      ? `${start > 0 ? "…" : ""}${command.slice(start)}`
      : `${tool} ${path ?? ""}`;
    (command && found === undefined ? others : outward).add(
      codeSpan(clip(text.trim(), SHOWN_CHARS)),
    );
  }
  return [...[...outward].reverse(), ...[...others].reverse()];
}
