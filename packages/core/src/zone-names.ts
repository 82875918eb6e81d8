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
/** What people call a zone when they do not know its name. These are suggested, and never assumed. */
const OTHER_NAMES: Record<string, string[]> = {
  "America/Chicago": ["CST", "CDT", "Central", "Dallas", "Houston"],
  "America/Denver": ["MST", "MDT", "Mountain"],
  "America/Los_Angeles": ["PST", "PDT", "PT", "Pacific", "California", "San Francisco", "Seattle"],
  "America/New_York": ["EST", "EDT", "ET", "Eastern", "NYC", "Boston", "Miami", "Washington"],
  "Asia/Kolkata": ["IST", "India", "Bangalore", "Delhi", "Mumbai", "New Delhi"],
  "Asia/Shanghai": ["China", "Beijing"],
  "Asia/Tokyo": ["JST", "Japan"],
  "Australia/Sydney": ["AEST", "AEDT"],
  "Europe/Athens": ["EET", "EEST"],
  "Europe/Berlin": ["CET", "CEST", "Germany"],
  "Europe/London": ["GMT", "BST", "UK"],
};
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
  const distanceTo = (other: string): number => distance(cityOf(name), cityOf(plain(other)));
  return allZones()
    .map((zone) => ({
      zone,
      city: Math.min(...[zone, ...(OTHER_NAMES[zone] ?? [])].map(distanceTo)),
      whole: distance(name, plain(zone)),
    }))
    .sort((a, b) => a.city - b.city || a.whole - b.whole)
    .slice(0, SUGGESTIONS)
    .map(({ zone }) => zone);
}
