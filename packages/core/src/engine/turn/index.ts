// Turns. A turn takes more than one run after a crash, a nudge or a lost session.

import * as z from "zod";
import { deliveryModeSchema } from "../../chat/settings.js";
import { failureSchema, usageSchema } from "../../ports/run-outcome.js";
import { entry, type Formats, type Logs, line } from "../feature.js";
import { resetLine } from "../session/binding.js";
import { turnKindSchema } from "./state.js";

export { nextTurn as next } from "./next.js";
export { fold, stateSchema } from "./state.js";

export const entries = [
  entry("turn-started", {
    requests: z.array(z.number()),
    kind: turnKindSchema,
    mode: deliveryModeSchema,
  }),
  /** More of what it was asked came before it had shown anything, so its run was taken back. */
  entry("turn-extended", { requests: z.array(z.number()) }),
  entry("run-started", {
    machine: z.string(),
    account: z.string(),
    /** The session that it resumes. */
    sessionId: z.string().optional(),
    /** Why it starts a new one instead. */
    fresh: z.string().optional(),
    /** What came before this turn is from now on kept from the model. */
    withheld: z.boolean().optional(),
    directive: z.enum(["tool-only", "room-event"]).optional(),
    /** The version of the facts that its session will have. */
    facts: z.string().optional(),
  }),
  /** The model has sent its final message. */
  entry("finalized", {}),
  entry("run-ended", {
    outcome: z.enum(["completed", "stopped", "failed"]),
    failure: failureSchema.optional(),
    usage: usageSchema.optional(),
    /** The session that now holds this turn, and the group intro that it has had. */
    bound: z.object({ sessionId: z.string(), activation: z.string().optional() }).optional(),
  }),
  entry("nudged", { reason: z.string() }),
  /** `shunned`: the model could not take these messages, so no later turn carries them. */
  entry("turn-ended", { reason: z.string(), shunned: z.boolean().optional() }),
];

export const formats: Formats = {
  "turn-extended": 2,
  "run-started": ({ facts }) => (facts ? 2 : 1),
};

export const redoable = ["turn-started", "turn-extended", "run-started", "run-ended", "turn-ended"];

export const log: Logs = {
  "turn-started": ({ kind, mode, requests }) =>
    line("debug", `turn started: ${kind}, ${mode}`, { kind, mode, requests: requests.length }),
  "turn-extended": ({ requests }) => line("debug", "turn extended", { requests: requests.length }),
  "run-started"({ sessionId, fresh, directive, machine }, provider) {
    const detail = { sessionId, fresh, directive, machine };
    if (fresh === "auth-profile") return line("info", resetLine(provider, fresh), detail);
    const session = fresh ? `new session (${fresh})` : `resumed session ${sessionId}`;
    return line("debug", `${session}; directive: ${directive ?? "none"}`, detail);
  },
  "run-ended"({ outcome, failure, bound, usage }) {
    const detail = { outcome, failure, sessionId: bound?.sessionId, costUsd: usage?.costUsd };
    return line("debug", failure ? `run failed: ${failure}` : `run ${outcome}`, detail);
  },
  nudged: ({ reason }) => line("info", `nudged: ${reason}`, { reason }),
  "turn-ended": ({ reason }) => line("info", `turn ended: ${reason}`, { reason }),
};

export const notices = {
  noAnswer: "I have no answer to that. Please try asking another way.",
  failed: "Something went wrong, and I could not finish my answer. Please try again.",
  interrupted: "I was interrupted too often to answer that. Please ask again.",
  auth: "I cannot sign in to the model. My operator needs to check its credentials.",
  billing: "The model's account is out of credit. My operator needs to check it.",
  limited: "I have reached a usage limit. Please try again later.",
  limitedUntil: "I have reached a usage limit. Please try again after {time}.",
  overloaded: "The model is busy or out of reach. Please try again shortly.",
  stalled: "The model stopped responding. Please try again.",
  tooBig: "That message is too big for me to read. Please send a shorter one.",
  declined: "The model declined to answer that. If this keeps happening, try /new.",
  unknownModel: "That model is not available. Choose another with /model.",
  notTranscribed: "I could not make out that voice message. Reply to it, and I will try again.",
  compacted: "Compacted the session.",
  nothingToCompact: "There is nothing to compact yet.",
};
