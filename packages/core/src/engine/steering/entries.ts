import * as z from "zod";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";

export const entries = [
  /**
   * Waiting messages have joined the running turn. `context` is what their senders had said since the
   * turn began without addressing the bot, such as a screenshot ahead of "use this".
   */
  entry("steered", { requests: z.array(z.number()), context: z.array(z.number()) }, NO_WORDS),
];
export type SteeringEntry = EntriesOf<typeof entries>;

export const log: Logs<SteeringEntry> = {
  steered: ({ requests }) => line("info", "turn steered", { requests: requests.length }),
};
