// A pairing code makes its sender an admin. The journal holds only a digest of each code.

import { sharedJournalId } from "../../chat/address.js";
import type { InboundMessage } from "../../chat/message.js";
import { MINUTE } from "../../time.js";
import { withoutMention } from "../commands/parse.js";
import type { Entry } from "../machine.js";
import { wasMissed } from "../restore/missed.js";
import type { Restore } from "../restore/rights.js";

export const PAIRING_JOURNAL: string = sharedJournalId("access", "pairing");
/** How long a code can be used. */
export const PAIRING_MS: number = 10 * MINUTE;
/** The letters and digits of a code. Those that look alike, such as O and 0, are left out. */
export const CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";

/** After this many wrong guesses by one person, that person can no longer use the code. */
const MOST_GUESSES_PER_SENDER = 5;
/** After this many wrong guesses by all people together, nobody can use the code. */
const MOST_GUESSES = 100;
/** How many of the newest entries to read. The guess limit keeps an open code among them. */
export const PAIRING_REACH: number = 4 * MOST_GUESSES;

/** A code as people send it: in any case, in backticks, or after `/start` or `/pair`. */
const CODE = /^(?:\/(?:start|pair)(?:@\w+)?\s+)?`?tk\W?(\w{4})\W?(\w{4})`?\.?$/i;

export const writeCode = (letters: string): string =>
  `TK-${letters.slice(0, 4)}-${letters.slice(4)}`;

/**
 * The pairing code that a message consists of, if its sender may pair with it. A bot cannot pair, a
 * forward is not the sender's own words, and a code from before a restore may have been used since.
 */
export function readCode(
  message: InboundMessage,
  handle: string,
  restore: Restore | undefined,
): string | undefined {
  if (message.fromBot || message.forward || wasMissed(message, restore)) return undefined;
  const [, first, second] = CODE.exec(withoutMention(message.text, handle)) ?? [];
  return first && writeCode(`${first}${second}`.toUpperCase());
}

/**
 * Judges a guess against the pairing journal. "closed" means that no code is open to the sender.
 * `claim` identifies the message, so the message that used a code is still right when it is
 * delivered again after a crash.
 */
export function judgeCode(
  newestFirst: readonly Entry[],
  guess: { code: string; sender: string; claim: string },
  now: number,
): "right" | "wrong" | "closed" {
  // When the loop reaches a code, these hold what has happened since that code was made.
  const wrongGuessers: string[] = [];
  const used = new Set<string>();
  let isAnyOpen = false;
  for (const entry of newestFirst) {
    if (entry.type === "pairing-failed") wrongGuessers.push(entry.sender);
    if (entry.type === "pairing-used") {
      if (entry.claim === guess.claim) return "right";
      used.add(entry.code);
    }
    if (entry.type !== "pairing-opened" || entry.expiresAt <= now || used.has(entry.code)) continue;
    const ownGuesses = wrongGuessers.filter((sender) => sender === guess.sender).length;
    if (ownGuesses >= MOST_GUESSES_PER_SENDER || wrongGuessers.length >= MOST_GUESSES) continue;
    if (entry.code === guess.code) return "right";
    isAnyOpen = true;
  }
  return isAnyOpen ? "wrong" : "closed";
}
