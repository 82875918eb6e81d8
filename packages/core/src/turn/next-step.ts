import { nextSend } from "../delivery/outbox.js";
import { nextPreview } from "../delivery/preview.js";
import type { State } from "../journal/state.js";
import { nextHook } from "../session/hooks.js";
import { nextApproval } from "./approval.js";
import { nextUrgentCommand } from "./commands.js";
import { nextTurn } from "./next-turn.js";
import { type Situation, type Step, wait } from "./step.js";

/** In order of precedence. Memory is written before `/new` is confirmed, and `/stop` precedes a rerun. */
const DECISIONS = [nextApproval, nextHook, nextSend, nextUrgentCommand, nextPreview, nextTurn];

/**
 * What a conversation's holder does next. Recovery is no other code: after a crash the journal shows
 * a run or a send that the situation does not, and the same decisions carry on from there.
 */
export function nextStep(state: State, situation: Situation): Step {
  let until: number | undefined;
  for (const decide of DECISIONS) {
    const step = decide(state, situation);
    if (step.action !== "wait") return step;
    if (step.until !== undefined) until = Math.min(step.until, until ?? Infinity);
  }
  return wait(until);
}
