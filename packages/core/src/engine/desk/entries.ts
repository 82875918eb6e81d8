import * as z from "zod";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";

export const requestShape = { id: z.string(), machine: z.string(), host: z.string() };

export const openingShape = {
  sessionId: z.string(),
  /** The runner's position in the session. What follows it was said at the terminal. */
  from: z.number(),
  /** The session is a copy of a terminal's own, and is bound for this runner and account. */
  adopted: z.object({ runner: z.string(), account: z.string() }).optional(),
};

export const entries = [
  /** From here on no turn starts. One that is open goes on to its end. */
  entry("desk-requested", requestShape, NO_WORDS),
  entry("desk-opened", { id: z.string(), ...openingShape }, NO_WORDS),
  /** The chat has been told where its session is: on opening, or because a message waits. */
  entry("desk-announced", { about: z.enum(["opening", "waiting"]) }, NO_WORDS),
  /** Somebody has sent `/stop`, so the terminal is to be closed. */
  entry("desk-recalled", {}, NO_WORDS),
  /** A line from a terminal, which the agent's session with this id has already. */
  entry(
    "desk-said",
    {
      sessionId: z.string(),
      role: z.enum(["user", "assistant"]),
      text: z.string(),
      saidAt: z.number(),
    },
    // Nobody knows who typed the line, so it goes with any person who is erased from the chat.
    (said, { person }) =>
      said.role === "user" && person !== undefined ? { ...said, text: "" } : said,
  ),
  /** `abandoned`: the terminal may still write to the agent's session, so the chat gets another. */
  entry("desk-closed", { id: z.string(), abandoned: z.boolean().optional() }, NO_WORDS),
];
export type DeskEntry = EntriesOf<typeof entries>;

export const log: Logs<DeskEntry> = {
  "desk-announced": ({ about }) =>
    about === "opening" && line("info", "a terminal has the session"),
  "desk-closed": () => line("warn", "the chat goes on without what was said at the terminal"),
};
