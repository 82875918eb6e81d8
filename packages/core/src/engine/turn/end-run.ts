import { settleTurn } from "../../delivery/settle.js";
import { usageSchema } from "../../ports/run-outcome.js";
import type { RunEnd } from "../../ports/runner.js";
import { backgroundAfter } from "../background/index.js";
import type { Moment } from "../kernel/environment.js";
import { turnReply } from "../outbox/replies.js";
import { deferTurn } from "../retries/defer.js";
import { requireAnswer } from "../steering/answer.js";
import { activationOf } from "./compose.js";
import { endTurn } from "./end-turn.js";
import { FAILURES } from "./failure.js";
import type { NewEntry, Policy, Situation, State } from "./needs.js";
import { mayStaySilent, openTurn } from "./state.js";
import { closingTexts } from "./texts.js";

type Failed = Extract<RunEnd, { outcome: "failed" }>;

function afterFailure(state: State, end: Failed, moment: Moment<Policy>): NewEntry[] {
  const deferred = deferTurn(state, end, moment.now);
  if (deferred) return [deferred];
  const { failure } = end;
  const { run, kind, droppedSession, crashes } = openTurn(state);
  const hasAttemptLeft = crashes + 1 < moment.policy.limits.attempts;
  // The turn stays open, so it continues as it does after a crash of the bot.
  if (failure === "crashed" && state.phase !== "answered" && hasAttemptLeft) return [];
  const { notice: name, spoilsSession, excludesMessages } = FAILURES[failure];
  const dropped: NewEntry[] =
    spoilsSession && run?.resumed && (kind !== "compact" || failure === "session-missing")
      ? [{ type: "session-dropped", at: moment.now, machine: run.machine, reason: failure }]
      : [];
  // The turn stays open, so it is run once more, in a new session.
  if (dropped.length > 0 && droppedSession === undefined) return dropped;
  const notice = name && moment.policy.notices[name];
  return [...dropped, ...endTurn(state, { reason: failure, notice, excludesMessages }, moment.now)];
}

/**
 * An answer that arrives during `/stop` is dropped, but one that arrives during a shutdown is kept.
 * A stop that nobody asked for counts as a failure, or the turn would be run again without end.
 */
function effectiveEnd(end: RunEnd, { run }: Situation): RunEnd {
  if (run === "stopping") return { ...end, outcome: "stopped" };
  if (run === "leaving" || end.outcome !== "stopped") return end;
  return { ...end, outcome: "failed", failure: "crashed", detail: "" };
}

/**
 * The entries that end a run, and with it the turn unless another run is needed. `unposted` is what
 * the model wrote after it last had something posted.
 */
export function endRun(
  state: State,
  reported: RunEnd,
  unposted: readonly string[],
  situation: Situation,
): NewEntry[] {
  const turn = openTurn(state);
  const { now: at, policy } = situation;
  const end = effectiveEnd(reported, situation);
  const { outcome, sessionId } = end;
  const usage = end.usage && usageSchema.parse(end.usage);
  const failure = end.outcome === "failed" ? end.failure : undefined;
  const holdsTurn =
    sessionId !== undefined &&
    turn.kind !== "compact" &&
    // An adopted turn was told nothing of what its session has missed.
    !turn.cause?.background &&
    !(failure && FAILURES[failure].spoilsSession) &&
    // The old session may still be good, so a new one replaces it only after a completed run.
    (outcome === "completed" || !turn.replacing || turn.replacing === "session-missing");
  const bound = holdsTurn ? { sessionId, activation: activationOf(policy) } : undefined;
  const ended: NewEntry[] = [
    { type: "run-ended", at, outcome, failure, usage, bound },
    ...backgroundAfter(state, end, situation),
  ];
  if (turn.run && (end.compacted || (turn.kind === "compact" && outcome === "completed")))
    ended.push({ type: "session-compacted", at, machine: turn.run.machine });
  const endWith = (ending: Parameters<typeof endTurn>[1]): NewEntry[] => [
    ...ended,
    ...endTurn(state, ending, at),
  ];

  if (end.outcome === "stopped") return ended;
  if (end.outcome === "failed") return [...ended, ...afterFailure(state, end, situation)];
  if (turn.kind === "compact")
    return endWith({ reason: "compacted", notice: policy.notices.compacted });

  if (state.phase === "answered") return endWith({ reason: "final-send" });

  const settled = settleTurn({
    inboundEventKind: turn.kind,
    sourceReplyDeliveryMode: turn.mode,
    sends: turn.sends.map((text) => ({ text })),
    ...closingTexts(turn, unposted, end.text),
    nudged: turn.nudged,
    postPlainText: policy.replies.postPlainText,
  });
  const settlement = requireAnswer(turn, settled);
  const { reason } = settlement;
  switch (settlement.action) {
    case "done":
      return endWith({ reason });
    case "post":
      // The reply is journalled before the run's end, so that the session is known to have it.
      return [turnReply(turn, "text", settlement.text, at), ...endWith({ reason })];
    case "nudge":
      if (turn.screened === "withheld") return endWith({ reason: "withheld" });
      if (mayStaySilent(turn) && reason === "no-answer") return endWith({ reason: "silent" });
      return [...ended, { type: "nudged", at, reason }];
    case "notice":
      return endWith(
        mayStaySilent(turn) ? { reason: "silent" } : { reason, notice: policy.notices.noAnswer },
      );
  }
}
