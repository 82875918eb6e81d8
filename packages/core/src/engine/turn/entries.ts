import * as z from "zod";
import { deliveryModeSchema } from "../../chat/settings.js";
import { failureSchema, usageSchema } from "../../ports/run-outcome.js";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";
import { resetLine } from "../session/entries.js";

export const turnKindSchema = z.enum(["user_request", "room_event", "compact"]);

export const entries = [
  entry(
    "turn-started",
    {
      requests: z.array(z.number()),
      kind: turnKindSchema,
      mode: deliveryModeSchema,
    },
    NO_WORDS,
  ),
  /** More of the request came before the turn had shown anything, so the run begins again. */
  entry("turn-extended", { requests: z.array(z.number()) }, NO_WORDS),
  entry(
    "run-started",
    {
      machine: z.string(),
      /** Format 2 did not name the runner. */
      runner: z.string().optional(),
      account: z.string(),
      /** The session that the run resumes. */
      sessionId: z.string().optional(),
      /** Why the run starts a new session instead. */
      fresh: z.string().optional(),
      /** What came before this turn is from now on kept from the model. */
      withheld: z.boolean().optional(),
      directive: z.enum(["tool-only", "room-event"]).optional(),
      /** The version of the facts that the session will have. */
      facts: z.string().optional(),
    },
    NO_WORDS,
  ),
  /** The model has sent its final message. */
  entry("finalized", {}, NO_WORDS),
  entry(
    "run-ended",
    {
      outcome: z.enum(["completed", "stopped", "failed"]),
      failure: failureSchema.optional(),
      usage: usageSchema.optional(),
      /** The session that now holds this turn, and the group intro that it has had. */
      bound: z.object({ sessionId: z.string(), activation: z.string().optional() }).optional(),
    },
    NO_WORDS,
  ),
  entry("nudged", { reason: z.string() }, NO_WORDS),
  /** `shunned`: the model could not take these messages, so no later turn carries them. */
  entry("turn-ended", { reason: z.string(), shunned: z.boolean().optional() }, NO_WORDS),
];
export type TurnEntry = EntriesOf<typeof entries>;

export const log: Logs<TurnEntry> = {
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
