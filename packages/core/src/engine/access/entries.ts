import * as z from "zod";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";

/** These entries belong to shared journals, and to no conversation. */
export const entries = [
  entry(
    "access-changed",
    {
      list: z.enum(["admins", "chats", "blocked"]),
      id: z.string(),
      on: z.boolean(),
    },
    NO_WORDS,
  ),
  // In the pairing entries, `code` and `sender` are digests, and `claim` is a digest of a message's id.
  entry("pairing-opened", { code: z.string(), expiresAt: z.number() }, NO_WORDS),
  entry("pairing-failed", { sender: z.string() }, NO_WORDS),
  entry("pairing-used", { code: z.string(), claim: z.string() }, NO_WORDS),
];
export type AccessEntry = EntriesOf<typeof entries>;

export const log: Logs<AccessEntry> = {
  "access-changed": ({ list, id, on }) =>
    line("info", `${id} was ${on ? "added to" : "removed from"} ${list}`, { list, id, on }),
  "pairing-failed": () => line("warn", "somebody sent a wrong pairing code"),
};
