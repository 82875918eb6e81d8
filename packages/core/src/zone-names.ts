// The names of time zones, as people type them.

import { distance } from "fastest-levenshtein";

/** `Intl` accepts these names, but lists the zones under older ones such as "Asia/Calcutta". */
const UNLISTED = [
  "UTC",
  "America/Argentina/Buenos_Aires",
  "America/Nuuk",
  "Asia/Ho_Chi_Minh",
  "Asia/Kathmandu",
  "Asia/Kolkata",
  "Asia/Yangon",
  "Atlantic/Faroe",
  "Europe/Kyiv",
];
const SUGGESTIONS = 3;
const LONGEST_NAME = 64;

const allZones = (): string[] => [...UNLISTED, ...Intl.supportedValuesOf("timeZone")];
const plain = (name: string): string => name.trim().replace(/\s+/g, "_").toLowerCase();
const cityOf = (name: string): string => name.slice(name.lastIndexOf("/") + 1);

/** The proper name of the zone that was typed, in any case and with spaces for underscores. */
export function findZone(typed: string): string | undefined {
  const name = plain(typed);
  const listed = allZones().find((zone) => plain(zone) === name);
  // `Intl` would also take an abbreviation, and reads "BST" as Bangladesh.
  if (listed || !name.includes("/")) return listed;
  try {
    return new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

/** The zones whose names are most like a wrong one. The city counts first, and the region second. */
export function nearestZones(typed: string): string[] {
  const name = plain(typed).slice(0, LONGEST_NAME);
  return allZones()
    .map((zone) => ({
      zone,
      city: distance(cityOf(name), cityOf(plain(zone))),
      whole: distance(name, plain(zone)),
    }))
    .sort((a, b) => a.city - b.city || a.whole - b.whole)
    .slice(0, SUGGESTIONS)
    .map(({ zone }) => zone);
}
