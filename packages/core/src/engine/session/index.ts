// The stretch between two resets, and the CLI sessions that cache it.

import * as z from "zod";
import { failureSchema } from "../../ports/run-outcome.js";
import { entry, type Logs, line } from "../feature.js";
import { markSchema } from "../queue/marks.js";
import { resetLine } from "./binding.js";
import { endReasonSchema } from "./state.js";

export { nextExpiry as next } from "./expiry.js";
export { fold, initial, stateSchema } from "./state.js";

export const entries = [
  entry("session-ended", { reason: endReasonSchema, upTo: markSchema, hooks: z.array(z.string()) }),
  entry("session-dropped", { machine: z.string(), reason: failureSchema }),
];

export const log: Logs = {
  "session-ended": ({ reason }) => line("info", `session ended: ${reason}`, { reason }),
  "session-dropped": ({ reason }, runner) => line("warn", resetLine(runner, reason), { reason }),
};
