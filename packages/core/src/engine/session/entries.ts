import * as z from "zod";
import { failureSchema } from "../../ports/run-outcome.js";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";
import { markSchema } from "../kernel/mark.js";
import { stretchSchema } from "./holdings.js";
import { keptSchema } from "./state.js";

export const endReasonSchema = z.enum(["new", "reset", "idle", "daily"]);

export const entries = [
  entry(
    "session-ended",
    {
      reason: endReasonSchema,
      upTo: markSchema,
      hooks: z.array(z.string()),
      kept: keptSchema.optional(),
    },
    NO_WORDS,
  ),
  /** Follows a `session-ended`, and makes the new stretch a part of an earlier session. */
  entry("session-resumed", { ...keptSchema.shape, startedAt: z.number() }, NO_WORDS),
  /** The turn is run again in a new agent session. The old session stays bound until that works. */
  entry("session-dropped", { machine: z.string(), reason: failureSchema }, NO_WORDS),
  /**
   * The agent's file of the session has lost its end, and holds no more than `seen`. It lacks all or
   * part of each run that began at `lostFrom` or later. Format 2 did not have that time.
   */
  entry(
    "session-rewound",
    { machine: z.string(), seen: markSchema, lostFrom: z.number().optional() },
    NO_WORDS,
  ),
  /**
   * The agent has summarised the session or, if `unconfirmed`, may have. Its intro, its facts and
   * the last messages must be told again.
   */
  entry(
    "session-compacted",
    { machine: z.string(), unconfirmed: z.boolean().optional() },
    NO_WORDS,
  ),
  /** The run's input leaves out this talk, which its session does not have word for word. */
  entry("talk-omitted", { omitted: z.array(stretchSchema) }, NO_WORDS),
  /** A search has shown the session these entries, of this conversation or of a joined one. */
  entry(
    "recalled",
    {
      conversation: z.string().optional(),
      seqs: z.array(z.number()),
      /** When the oldest of them was said. Format 2 did not have this. */
      oldestAt: z.number().optional(),
    },
    NO_WORDS,
  ),
];
export type SessionEntry = EntriesOf<typeof entries>;

export const log: Logs<SessionEntry> = {
  "session-ended": ({ reason }) => line("info", `session ended: ${reason}`, { reason }),
  "session-dropped": ({ reason }, runner) => line("warn", resetLine(runner, reason), { reason }),
  "session-rewound": () =>
    line("warn", "the CLI's file of this session lacks its last turns, so they are told again"),
};

export const resetLine = (provider: string, reason: string): string =>
  `cli session reset: provider=${provider} reason=${reason}`;
