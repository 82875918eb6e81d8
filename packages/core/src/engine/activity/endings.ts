import { failureSchema } from "../../ports/run-outcome.js";

const FAILED: readonly string[] = [...failureSchema.options, "attempts", "no-answer"];
const TURNED_AWAY: readonly string[] = ["budget", "flood", "not-allowed", "withheld", "restored"];

/** Whether a turn that ended for this reason went wrong. */
export const isFailure = (reason: string): boolean => FAILED.includes(reason);

/** Whether somebody whose request ended for this reason still lacks an answer. */
export const isUnanswered = (reason: string): boolean =>
  isFailure(reason) || TURNED_AWAY.includes(reason);
