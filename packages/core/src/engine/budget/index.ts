// Past a day's cap no run starts. Commands and posts need none, and go on.

import { describeTime, nextTimeOfDay } from "../../time.js";
import { fill } from "../kernel/settings.js";
import { record, type Step, wait } from "../kernel/step.js";
import { capReached, hasReached, type Ledger } from "../ledger/ledger.js";
import type { LedgerSettings } from "../ledger/settings.js";
import { nextRequest } from "../queue/requests.js";
import { type Request, sendersOf } from "../queue/state.js";
import { refuse } from "../refusals/index.js";
import { nextBatch } from "../turn/batch.js";
import { endTurn } from "../turn/end-turn.js";
import type { NewEntry, Situation, State } from "./needs.js";
import type { BudgetSettings } from "./settings.js";

export { notices } from "./settings.js";

/** What admins are to be told, if they have not been. */
export function budgetWarning(
  { costUsd, warned }: Ledger,
  policy: BudgetSettings & LedgerSettings,
): string | undefined {
  const cap = policy.limits.usdPerDay;
  if (cap === undefined || warned || !hasReached(costUsd, 0.8 * cap)) return undefined;
  const values = { spent: `$${costUsd.toFixed(2)}`, cap: `$${cap.toFixed(2)}` };
  return fill(policy.notices.budgetWarning, values);
}

function capNotice(
  name: "budget" | "senderBudget",
  { now, policy }: Situation,
): { notice: string; until: number } {
  const until = nextTimeOfDay(now, "00:00", policy.timeZone);
  return {
    until,
    notice: fill(policy.notices[name], { time: describeTime(until, policy.timeZone) }),
  };
}

/** The requests that would start the next run. The runner has begun a background turn already. */
function wantingRun(state: State, situation: Situation): Request[] {
  const first = nextRequest(state, situation);
  if (first?.type === "prompt") return first.cause?.background ? [] : [first];
  if (first?.type === "command") return first.command.name === "compact" ? [first] : [];
  return nextBatch(state, situation).messages;
}

export function next(state: State, situation: Situation): Step<NewEntry> {
  const { turn, phase } = state;
  if (turn) {
    const isAdopted = turn.cause?.background && !turn.run;
    const needsRun = situation.run === "none" && phase !== "answered" && !isAdopted;
    const cap = needsRun && capReached(turn.senders, situation);
    if (!cap) return wait();
    const { notice, until } = capNotice(cap, situation);
    const about = `budget ${turn.senders[0]?.id ?? ""}`;
    const ended = endTurn(state, { reason: "budget", notice }, situation.now);
    return record(
      ...ended,
      ...(ended.length > 1 ? [{ type: "told" as const, at: situation.now, about, until }] : []),
    );
  }
  const over = wantingRun(state, situation).filter((it) => capReached(sendersOf(it), situation));
  const cap = over[0] && capReached(sendersOf(over[0]), situation);
  return cap
    ? refuse(state, over, { reason: "budget", ...capNotice(cap, situation) }, situation.now)
    : wait();
}
