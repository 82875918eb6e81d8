import type { SpokenLine } from "../../ports/hook.js";
import type { ErasureEntry } from "../erasure/entries.js";
import type { DeskEntry } from "./entries.js";

/**
 * The entry for a terminal's line. The line reaches the journal only when the terminal closes, so
 * an erasure of a person that came while the terminal was open is applied to it here.
 */
export function deskLine(
  { role, text, at: saidAt, sessionId }: SpokenLine & { sessionId: string },
  erasures: readonly ErasureEntry[],
  now: number,
): DeskEntry {
  const isErased =
    role === "user" &&
    erasures.some((it) => it.type === "erased" && it.person !== undefined && saidAt <= it.at);
  return { type: "desk-said", at: now, sessionId, role, text: isErased ? "" : text, saidAt };
}
