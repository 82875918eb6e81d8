import * as z from "zod";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";

export const entries = [
  /** Without a `timeZone`, the chat goes back to the zone of its settings. */
  entry("time-zone-set", { timeZone: z.string().optional() }, NO_WORDS),
];
export type TimeZoneEntry = EntriesOf<typeof entries>;
