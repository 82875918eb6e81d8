import type { Random } from "../random.js";

// Made-up talk whose words are as unevenly used as a language's: the nth commonest word has a
// share of 1/n. So a few words are in every message, and most are rare.

const VOCABULARY = 10_000;
const STEPS = 1_000_000;
const COMMONEST = `the to and a of i it you in is that for on with this have be was at my so not but
  we they what about can if or just do your are will from there when me all`.split(/\s+/);
const SYLLABLES = [..."bdfgklmnprstvz"].flatMap((first) => [..."aeiou"].map((it) => first + it));

function wordAt(rank: number): string {
  // The multiplication scatters neighbouring ranks, so that their words share no beginning.
  const code = (rank * 7919) % SYLLABLES.length ** 3;
  const syllable = (place: number): string =>
    SYLLABLES[Math.floor(code / SYLLABLES.length ** place) % SYLLABLES.length] ?? "";
  return COMMONEST[rank] ?? [0, 1, 2].map(syllable).join("");
}

/** Words of about `chars` characters in all. */
export function prose(random: Random, chars: number): string {
  let text = "";
  while (text.length < chars)
    text += `${wordAt(Math.floor(VOCABULARY ** (random.below(STEPS) / STEPS)) - 1)} `;
  return `${text.trim()}.`;
}
