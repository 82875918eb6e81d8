import { withoutCopies } from "./copies.js";
import { isDelivery, type Turn } from "./turn.js";

/** What is known of delivery beyond the transcript. */
export interface DeliveryEvidence {
  /** The tool-only runs that OpenClaw recorded as having sent nothing. */
  muteRuns?: ReadonlySet<string> | undefined;
  /** The config, as it is today, makes this conversation tool-only. */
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
  /** Rows of the bot's text that repeat another. */
  duplicates: number;
  undelivered?: Undelivered;
  /** An answer with no trace of delivery, and no sign that it needed one: most are delivered so. */
  untold?: true;
}

function evidenceOf(turn: Turn, known: DeliveryEvidence): Undelivered["evidence"] | undefined {
  if (turn.toolOnly) return "directive";
  if (turn.replies.some(({ run }) => run && known.muteRuns?.has(run))) return "run-record";
  if (turn.suppressed) return "suppressed";
  return known.toolOnlyByConfig ? "config" : undefined;
}

export function auditTurn(turn: Turn, known: DeliveryEvidence): TurnAudit {
  // A tool call is no line of text, so its one mirror is no duplicate.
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
