import { wasClockAhead } from "../../time.js";
import { record, type Step, wait } from "../kernel/step.js";
import { nextRequest } from "../queue/requests.js";
import type { Request } from "../queue/state.js";
import { isWaiting } from "../retries/state.js";
import { resumption } from "../session/binding.js";
import { waitingSteering } from "../steering/choose.js";
import { followUps, nextBatch } from "./batch.js";
import { endTurn } from "./end-turn.js";
import type { NewEntry, Situation, State } from "./needs.js";
import { startRun } from "./start-run.js";
import type { Turn } from "./state.js";

/** Whether more messages of a batch are still expected. */
const mayGrow = (until: number, { now }: Situation): boolean =>
  until > now && !wasClockAhead(until, now);

/** Carries on with an open turn that has no run: it was nudged, lost its session, or was cut short. */
function continueTurn(state: State, turn: Turn, situation: Situation): Step<NewEntry> {
  const end = (ending: Parameters<typeof endTurn>[1]): Step<NewEntry> =>
    record(...endTurn(state, ending, situation.now));
  const { notices } = situation.policy;
  if (state.phase === "answered") return end({ reason: "final-send" });
  if (turn.requests.length === 0)
    return end({ reason: "deleted", ...(turn.previewed && { notice: notices.stopped }) });
  if (isWaiting(state)) return wait();
  const { messages, until } = followUps(state, turn);
  if (mayGrow(until, situation)) return wait(until);
  if (messages.length > 0) {
    const requests = messages.map(({ seq }) => seq);
    return record({ type: "turn-extended", at: situation.now, requests });
  }
  if (turn.crashes + (state.phase === "running" ? 1 : 0) >= situation.policy.limits.attempts)
    return end({ reason: "attempts", notice: notices.interrupted });
  if (turn.kind === "compact" && !resumption(state, situation).binding)
    return end({ reason: "nothing-to-compact", notice: notices.nothingToCompact });
  // A run can act before its first step, so "no, cancel" has to come with the run's input.
  const steering = waitingSteering(state, turn, situation);
  if (steering)
    return mayGrow(steering.until, situation) ? wait(steering.until) : record(steering.entry);
  return { action: "run", entries: [startRun(state, turn, situation)] };
}

export function startTurn(
  state: State,
  taken: readonly Pick<Request, "seq">[],
  kind: Turn["kind"],
  situation: Situation,
): Step<NewEntry> {
  const requests = taken.map(({ seq }) => seq);
  // A turn that the runner began by itself was never told to answer with the message tool.
  const isAdopted = state.queue.requests.some(
    (it) => requests.includes(it.seq) && it.type === "prompt" && it.cause?.background,
  );
  const delivery = isAdopted ? "automatic" : situation.policy.delivery;
  const mode = kind === "room_event" ? "message_tool_only" : delivery;
  const started: NewEntry = { type: "turn-started", at: situation.now, requests, kind, mode };
  // The first run is journalled with the turn, unless a waiting command such as /stop may cancel it.
  if (state.queue.requests.some(({ type }) => type === "command")) return record(started);
  return { action: "run", entries: [started, startRun(state, { kind, mode }, situation)] };
}

/** Whether a run is no longer wanted: its messages were deleted, or are only a part of the request. */
const isOutdated = (state: State, turn: Turn, { runIsIdle }: Situation): boolean =>
  turn.requests.length === 0 || (runIsIdle && followUps(state, turn).messages.length > 0);

export function nextTurn(state: State, situation: Situation): Step<NewEntry> {
  const { turn } = state;
  if (situation.run !== "none") {
    const stops = situation.run === "running" && turn && isOutdated(state, turn, situation);
    return stops ? { action: "stop-run" } : wait();
  }
  if (turn) return situation.draining ? wait(situation.now) : continueTurn(state, turn, situation);
  const request = nextRequest(state, situation);
  if (request?.type === "prompt") return startTurn(state, [request], "user_request", situation);
  const { messages, until } = nextBatch(state, situation);
  if (messages.length === 0) return wait();
  if (mayGrow(until, situation)) return wait(until);
  const kind = messages.some(({ addressed }) => addressed) ? "user_request" : "room_event";
  return startTurn(state, messages, kind, situation);
}
