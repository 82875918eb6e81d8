// Once a day's cap is reached, no run starts. Commands and posts need no run, so they still work.
// A scheduled prompt is postponed until the cap lifts.

import { describeTime, nextTimeOfDay } from "../../time.js";
import { fill } from "../kernel/settings.js";
import { record, type Step, wait } from "../kernel/step.js";
import { capReached } from "../ledger/ledger.js";
import { nextRequest } from "../queue/requests.js";
import { type Request, sendersOf } from "../queue/state.js";
import { noticeName, refuse } from "../refusals/index.js";
import { postponePrompt, postponeTurn } from "../retries/postpone.js";
import { isWaiting } from "../retries/state.js";
import { nextBatch } from "../turn/batch.js";
import { endTurn } from "../turn/end-turn.js";
import type { Turn } from "../turn/state.js";
import type { NewEntry, Situation, State } from "./needs.js";

export { notices } from "./settings.js";

function capNotice(
  name: "budget" | "senderBudget",
  { now, policy }: Situation,
): { notice: string; until: number } {
  const until = nextTimeOfDay(now, "00:00", policy.botTimeZone);
  return {
    until,
    notice: fill(policy.notices[name], { time: describeTime(until, policy.timeZone) }),
  };
}

/** The requests that would start the next run. A background turn is left out: its run has begun. */
function wantingRun(state: State, situation: Situation): Request[] {
  const first = nextRequest(state, situation);
  if (first?.type === "prompt") return first.cause?.background ? [] : [first];
  if (first?.type === "command") return first.command.name === "compact" ? [first] : [];
  return nextBatch(state, situation).messages;
}

/** Ends the open turn, if it needs another run and a cap forbids one. */
function endAtCap(state: State, turn: Turn, situation: Situation): Step<NewEntry> {
  const { now: at, run } = situation;
  const isBegunByRunner = turn.cause?.background && !turn.run;
  const needsRun =
    run === "none" && state.phase !== "answered" && !isBegunByRunner && !isWaiting(state);
  const cap = needsRun && capReached(turn.senders, situation);
  if (!cap) return wait();
  const { notice, until } = capNotice(cap, situation);
  const ended: NewEntry[] = [
    ...endTurn(state, { reason: "budget", notice }, at),
    ...postponeTurn(state, { until, wasCutOff: true }, at),
  ];
  if (!ended.some(({ type }) => type === "reply")) return record(...ended);
  return record(...ended, { type: "told", at, about: noticeName("budget", turn.senders), until });
}

export function next(state: State, situation: Situation): Step<NewEntry> {
  if (state.turn) return endAtCap(state, state.turn, situation);
  const over = wantingRun(state, situation).filter((it) => capReached(sendersOf(it), situation));
  const [first] = over;
  const cap = first && capReached(sendersOf(first), situation);
  if (!first || !cap) return wait();
  const { now } = situation;
  const { notice, until } = capNotice(cap, situation);
  const refused = refuse(state, over, { reason: "budget", notice, until }, now);
  const schedule = first.type === "prompt" ? first.cause?.schedule : undefined;
  return record(...refused.entries, ...postponePrompt(state, schedule, { until }, now));
}
