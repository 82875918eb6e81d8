import { withoutCopies } from "../replies/copies.js";
import { isDelivery, type Turn } from "../turns/turn.js";

/** What is known of delivery beyond the transcript. */
export interface DeliveryEvidence {
  /** The tool-only runs that OpenClaw recorded as having sent nothing. */
  muteRuns?: ReadonlySet<string> | undefined;
  /** True if today's config lets only the message tool reach this conversation. */
  toolOnlyByConfig?: boolean | undefined;
}

export interface Undelivered {
  /** How we know that the answer stayed private. */
  evidence: "directive" | "run-record" | "suppressed" | "config";
  question: string;
  answer: string;
  at: number | undefined;
}

export interface TurnAudit {
  /** How many rows of the bot's text repeat another row. */
  duplicates: number;
  undelivered?: Undelivered;
  /**
   * The transcript does not show whether the answer was delivered. That is usual, since most
   * deliveries leave no record.
   */
  untold?: true;
}

function evidenceOf(turn: Turn, known: DeliveryEvidence): Undelivered["evidence"] | undefined {
  if (turn.toolOnly) return "directive";
  if (turn.replies.some(({ run }) => run && known.muteRuns?.has(run))) return "run-record";
  if (turn.suppressed) return "suppressed";
  return known.toolOnlyByConfig ? "config" : undefined;
}

export function auditTurn(turn: Turn, known: DeliveryEvidence): TurnAudit {
  // A call of the message tool is not a line of text, so its single mirror is not a duplicate.
  const lines = turn.replies.filter(({ source }) => source !== "send");
  const duplicates = lines.length - withoutCopies(lines).length;
  const question = turn.messages.findLast(({ role }) => role === "user");
  const answer = turn.replies.findLast(({ source }) => source === "text");
  if (!question || !answer || turn.ambient || turn.replies.some(isDelivery)) return { duplicates };
  const evidence = evidenceOf(turn, known);
  if (!evidence) return { duplicates, untold: true };
  const at = question.at ?? answer.at;
  return {
    duplicates,
    undelivered: { evidence, question: question.text, answer: answer.text, at },
  };
}
