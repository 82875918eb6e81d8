import { isSpeech } from "../delivery/outbox.js";
import type { NewEntry } from "../journal/entries.js";
import type { Request, RequestOf, State, Turn } from "../journal/state.js";
import { endSession, sessionExpiry } from "../session/expiry.js";
import { SECOND } from "../time.js";
import { resetSession, setModel } from "./commands.js";
import { endTurn } from "./end-run.js";
import { refuseFlood } from "./flood.js";
import { resumption, startRun } from "./start-run.js";
import { record, type Situation, type Step, wait } from "./step.js";

/** An album has no end marker, so it is complete when no item has come for this long. */
const ALBUM_QUIET = SECOND;
const MOST_MERGED = 100;

/** An open turn with no run under way was nudged, lost its session, or was cut short. */
function continueTurn(state: State, turn: Turn, situation: Situation): Step {
  if (turn.final) return record({ type: "turn-ended", at: situation.now, reason: "final-send" });
  if (turn.crashes + (turn.run ? 1 : 0) >= situation.policy.limits.attempts) {
    return record(...endTurn(turn, "attempts", { name: "interrupted" }, situation));
  }
  if (turn.kind === "compact" && !resumption(state, situation).binding) {
    return record(...endTurn(turn, "nothing-to-compact", { name: "nothingToCompact" }, situation));
  }
  return { action: "run", entries: [startRun(state, turn, situation)] };
}

function startTurn(
  state: State,
  requests: readonly Request[],
  kind: Turn["kind"],
  situation: Situation,
): Step {
  const mode = kind === "room_event" ? "message_tool_only" : situation.policy.delivery;
  const started: NewEntry = {
    type: "turn-started",
    at: situation.now,
    requests: requests.map(({ seq }) => seq),
    kind,
    mode,
  };
  // The first run shares the turn's commit, unless there may be no run at all.
  const stopWaits = state.queue.some(
    (request) => request.type === "command" && request.command.name === "stop",
  );
  if (stopWaits || kind === "compact") return record(started);
  return { action: "run", entries: [started, startRun(state, { kind, mode }, situation)] };
}

function takeMessages(state: State, situation: Situation): Step {
  const waiting: RequestOf<"message">[] = [];
  for (const request of state.queue) {
    if (request.type !== "message" || waiting.length === MOST_MERGED) break;
    waiting.push(request);
  }
  const albumItem = waiting.findLast(({ album }) => album !== undefined);
  if (albumItem && albumItem.at + ALBUM_QUIET > situation.now)
    return wait(albumItem.at + ALBUM_QUIET);
  if (waiting.every(({ sender }) => situation.isFlooding("turns", sender)))
    return refuseFlood(state, waiting, situation);
  const kind = waiting.some(({ addressed }) => addressed) ? "user_request" : "room_event";
  return startTurn(state, waiting, kind, situation);
}

function takeRequest(state: State, request: Request, situation: Situation): Step {
  switch (request.type) {
    case "message":
      return takeMessages(state, situation);
    case "prompt":
      return startTurn(state, [request], "user_request", situation);
    case "post":
      return record(
        { type: "handled", at: situation.now, requests: [request.seq], reason: "post" },
        {
          type: "reply",
          at: situation.now,
          source: "post",
          text: request.text,
          key: `${request.id}#0`,
        },
      );
    case "command": {
      const { name } = request.command;
      if (name === "new" || name === "reset") return resetSession(request, name, state, situation);
      // Every other command has passed the queue before it gets here.
      return name === "model"
        ? setModel(request, situation)
        : startTurn(state, [request], "compact", situation);
    }
  }
}

/** Turns, and whatever else must keep its place among them. */
export function nextTurn(state: State, situation: Situation): Step {
  if (situation.run !== "none") return wait();
  const [request] = state.queue;
  if (state.turn)
    return situation.draining ? wait(situation.now) : continueTurn(state, state.turn, situation);
  // What comes next builds on what the chat really received, so speech goes out first.
  if (state.outbox.some(isSpeech)) return wait();

  const expiry = sessionExpiry(state.session, situation.policy);
  if (expiry && expiry.at <= Math.min(request?.at ?? Infinity, situation.now))
    return record(endSession(state, expiry.reason, situation));
  if (!request) return wait(expiry?.at);
  return situation.draining ? wait(situation.now) : takeRequest(state, request, situation);
}
