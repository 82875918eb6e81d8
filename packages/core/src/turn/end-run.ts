import type { Notice } from "../delivery/notices.js";
import { type Moment, turnNotice, turnReply } from "../delivery/replies.js";
import { settleTurn } from "../delivery/settle.js";
import type { NewEntry } from "../journal/entries.js";
import type { Turn } from "../journal/state.js";
import type { RunEnd } from "../ports/runner.js";
import { activationOf } from "../prompt/compose.js";
import { FAILURES } from "../session/failure.js";
import { formatTime } from "../time.js";
import type { Situation } from "./step.js";

type Failed = Extract<RunEnd, { outcome: "failed" }>;

/** Ends a turn with a notice. A room event gets none, nor does a turn that gave its final answer. */
export function endTurn(
  turn: Turn,
  reason: string,
  notice: Notice,
  moment: Moment,
  shunned?: true,
): NewEntry[] {
  const ended: NewEntry = { type: "turn-ended", at: moment.now, reason, shunned };
  return turn.kind === "room_event" || turn.final
    ? [ended]
    : [turnNotice(turn, notice, moment), ended];
}

function afterFailure(turn: Turn, { failure, resetsAt }: Failed, moment: Moment): NewEntry[] {
  const { notice, spoilsSession, shunsMessages } = FAILURES[failure];
  const dropped: NewEntry[] =
    spoilsSession && turn.run?.resumed
      ? [{ type: "session-dropped", at: moment.now, machine: turn.run.machine, reason: failure }]
      : [];
  // Leaving the turn open runs it again, now in a new session. That happens once.
  if (dropped.length > 0 && turn.droppedSession === undefined) return dropped;
  const { timeZone } = moment.policy;
  const told: Notice =
    failure === "rate-limit" && resetsAt !== undefined
      ? {
          name: "limitedUntil",
          values: { time: `${formatTime(resetsAt, timeZone)} (${timeZone})` },
        }
      : { name: notice };
  return [
    ...dropped,
    ...endTurn(turn, failure, told, moment, turn.final ? undefined : shunsMessages),
  ];
}

/**
 * An answer that raced with `/stop` is not wanted, though one that raced with shutdown is. A stop
 * that we did not ask for is a failure, or the turn would be run again without end.
 */
function asMeant(end: RunEnd, { run }: Situation): RunEnd {
  if (run === "stopping") return { ...end, outcome: "stopped" };
  if (run === "leaving" || end.outcome !== "stopped") return end;
  return { ...end, outcome: "failed", failure: "crashed", detail: "" };
}

/**
 * The entries that end a run, and with it the turn unless another run is needed. They are appended
 * together, so no crash can separate an answer from the end of the run that wrote it.
 */
export function endRun(
  turn: Turn,
  reported: RunEnd,
  lastText: string | undefined,
  moment: Situation,
): NewEntry[] {
  const { now: at, policy } = moment;
  const end = asMeant(reported, moment);
  const { outcome, sessionId, usage } = end;
  const failure = end.outcome === "failed" ? end.failure : undefined;
  const holdsTurn =
    sessionId !== undefined &&
    turn.kind !== "compact" &&
    !(failure && FAILURES[failure].spoilsSession);
  const bound = holdsTurn ? { sessionId, activation: activationOf(policy) } : undefined;
  const ended: NewEntry = { type: "run-ended", at, outcome, failure, usage, bound };

  if (end.outcome === "stopped") return [ended];
  if (end.outcome === "failed") return [ended, ...afterFailure(turn, end, moment)];
  if (turn.kind === "compact")
    return [ended, ...endTurn(turn, "compacted", { name: "compacted" }, moment)];

  const settlement = settleTurn({
    inboundEventKind: turn.kind,
    sourceReplyDeliveryMode: turn.mode,
    sends: turn.sends.map((text) => ({ text, final: turn.final })),
    finalText: end.text,
    lastText,
    nudged: turn.nudged,
    postPlainText: policy.replies.postPlainText,
  });
  const { reason } = settlement;
  switch (settlement.action) {
    case "done":
      return [ended, { type: "turn-ended", at, reason }];
    case "post":
      // The reply comes first, so that the binding covers it.
      return [
        turnReply(turn, "text", settlement.text, at),
        ended,
        { type: "turn-ended", at, reason },
      ];
    case "nudge":
      return [ended, { type: "nudged", at, reason }];
    case "notice":
      return [ended, ...endTurn(turn, reason, { name: "noAnswer" }, moment)];
  }
}
