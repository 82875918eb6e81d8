import { stopWork } from "../background/index.js";
import { recall } from "../desk/index.js";
import { mayChange } from "../kernel/owners.js";
import { record, type Step } from "../kernel/step.js";
import { blockage, giveUp } from "../outbox/outcome.js";
import { answer, handled } from "../queue/answer.js";
import { endTurn } from "../turn/end-turn.js";
import type { Call, NewEntry } from "./needs.js";

/** The entries that end the background work, if there is any and the sender may end it. */
function stopOwnWork({ request, state, situation }: Call): NewEntry[] {
  const { background } = state;
  const mayEnd = background && mayChange([request.sender], background.by, state, situation.policy);
  return mayEnd ? stopWork(state, situation.now) : [];
}

function stopBetweenTurns(call: Call): Step<NewEntry> | undefined {
  const { request, state, situation } = call;
  const { notices } = situation.policy;
  if (state.desk) {
    if (!mayChange([request.sender], [], state, situation.policy))
      return answer(call, notices.adminsOnly);
    const { entry, notice } = recall(state.desk, situation);
    return answer<NewEntry>(call, notice, entry);
  }
  const outbox = blockage(state);
  const work = stopOwnWork(call);
  if (outbox === "stuck")
    return answer<NewEntry>(call, notices.stopped, ...giveUp(state, "/stop", situation), ...work);
  if (outbox === "failing") return undefined;
  // A `/stop` that was sent before its turn began waits for that turn.
  if (state.queue.requests.some((it) => it.seq < request.seq && it.type === "message"))
    return undefined;
  if (work.length > 0) return answer<NewEntry>(call, notices.backgroundStopped, ...work);
  return answer(call, state.background ? notices.adminsOnly : notices.nothingToStop);
}

/** Ends the open turn and the work in the background, or brings the session back from the desk. */
export function stop(call: Call): Step<NewEntry> | undefined {
  const { request, state, situation } = call;
  const { now, run, policy } = situation;
  if (!state.turn) return stopBetweenTurns(call);
  if (run !== "none") return run === "running" ? { action: "stop-run" } : undefined;
  return record(
    handled([request], "stop", now),
    ...stopOwnWork(call),
    ...endTurn(state, { reason: "stopped", notice: policy.notices.stopped }, now),
  );
}
