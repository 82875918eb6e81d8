// A pairing code makes its sender an admin. The journal holds only a digest of each code.

import { bookId } from "../../chat/address.js";
import { MINUTE } from "../../time.js";
import { withoutMention } from "../commands/parse.js";
import type { Entry } from "../machine.js";

export const PAIRING_BOOK: string = bookId("access", "pairing");
export const PAIRING_MS: number = 10 * MINUTE;
/** The letters and digits of a code. Those that look alike, such as O and 0, are left out. */
export const CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";

/** After this many wrong guesses, a code is closed to that sender, and then to everybody. */
const GUESSES_EACH = 5;
const GUESSES_IN_ALL = 100;
/** How many of the newest entries to read. A code that is still open is always among them. */
export const PAIRING_REACH: number = 4 * GUESSES_IN_ALL;

const CODE = /^(?:\/(?:start|pair)(?:@\w+)?\s+)?`?tk\W?(\w{4})\W?(\w{4})`?\.?$/i;

export const writeCode = (letters: string): string =>
  `TK-${letters.slice(0, 4)}-${letters.slice(4)}`;

export function readCode(text: string, handle: string): string | undefined {
  const [, first, second] = CODE.exec(withoutMention(text, handle)) ?? [];
  return first && writeCode(`${first}${second}`.toUpperCase());
}

/** `claim` identifies the message, because the one that used a code may come again after a crash. */
export function judgeCode(
  newestFirst: readonly Entry[],
  guess: { code: string; sender: string; claim: string },
  now: number,
): "right" | "wrong" | "closed" {
  const guessers: string[] = [];
  const used = new Set<string>();
  let isAnyOpen = false;
  for (const entry of newestFirst) {
    if (entry.type === "pairing-failed") guessers.push(entry.sender);
    if (entry.type === "pairing-used") {
      if (entry.claim === guess.claim) return "right";
      used.add(entry.code);
    }
    if (entry.type !== "pairing-opened" || entry.expiresAt <= now || used.has(entry.code)) continue;
    const own = guessers.filter((sender) => sender === guess.sender);
    if (own.length >= GUESSES_EACH || guessers.length >= GUESSES_IN_ALL) continue;
    if (entry.code === guess.code) return "right";
    isAnyOpen = true;
  }
  return isAnyOpen ? "wrong" : "closed";
}
