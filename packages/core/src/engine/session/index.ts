// The stretch between two resets, and the CLI sessions that cache it.

import * as z from "zod";
import { failureSchema } from "../../ports/run-outcome.js";
import { entry, type Formats, type Logs, line } from "../feature.js";
import { markSchema } from "../queue/marks.js";
import { resetLine } from "./binding.js";
import { endReasonSchema } from "./state.js";

export { nextExpiry as next } from "./expiry.js";
export { fold, initial, stateSchema } from "./state.js";

export const entries = [
  entry("session-ended", { reason: endReasonSchema, upTo: markSchema, hooks: z.array(z.string()) }),
  /** The turn is run again in a new CLI session. The old one stays bound until that has worked. */
  entry("session-dropped", { machine: z.string(), reason: failureSchema }),
  /** The CLI's file has lost its end, and holds no more than `seen`. */
  entry("session-rewound", { machine: z.string(), seen: markSchema }),
  /** The CLI has summarised the session, which may have lost what it was told once. */
  entry("session-compacted", { machine: z.string() }),
];

export const formats: Formats = { "session-rewound": 2, "session-compacted": 2 };

export const log: Logs = {
  "session-ended": ({ reason }) => line("info", `session ended: ${reason}`, { reason }),
  "session-dropped": ({ reason }, runner) => line("warn", resetLine(runner, reason), { reason }),
  "session-rewound": () =>
    line("warn", "the CLI's file of this session lacks its last turns, so they are told again"),
};
