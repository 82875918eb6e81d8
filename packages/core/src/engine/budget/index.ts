// Past a day's cap no run starts. Commands and posts need none, and go on.

import * as z from "zod";
import { describeTime, nextTimeOfDay } from "../../time.js";
import { entry, type Formats, type Logs, line } from "../feature.js";
import { capReached, hasReached, type Ledger } from "../ledger.js";
import type { State } from "../machine.js";
import { type Notice, wordNotice } from "../notices.js";
import type { BotPolicy } from "../policy.js";
import { nextRequest, type Request, sendersOf } from "../queue/requests.js";
import { refuse } from "../refusals/index.js";
import { record, type Situation, type Step, wait } from "../step.js";
import { nextBatch } from "../turn/batch.js";
import { endTurn } from "../turn/end-turn.js";

/** These are entries of a day's ledger. */
export const entries = [
  entry("spent", {
    conversation: z.string(),
    senders: z.array(z.string()),
    costUsd: z.number(),
    inputTokens: z.number(),
    outputTokens: z.number(),
  }),
  entry("budget-warned", {}),
];

export const formats: Formats = { spent: 2, "budget-warned": 2 };

export const log: Logs = {
  "budget-warned": () => line("warn", "80% of limits.usdPerDay is spent"),
};

export const notices = {
  budget: "I have used up today's budget. I can answer again from {time}.",
  senderBudget: "You have used up your budget for today. I can answer you again from {time}.",
  budgetWarning: "80% of today's budget is spent: {spent} of {cap}.",
};

/** What admins are to be told, if they have not been. */
export function budgetWarning({ costUsd, warned }: Ledger, policy: BotPolicy): string | undefined {
  const cap = policy.limits.usdPerDay;
  if (cap === undefined || warned || !hasReached(costUsd, 0.8 * cap)) return undefined;
  const values = { spent: `$${costUsd.toFixed(2)}`, cap: `$${cap.toFixed(2)}` };
  return wordNotice({ name: "budgetWarning", values }, policy);
}

function capNotice(
  name: "budget" | "senderBudget",
  { now, policy }: Situation,
): { notice: Notice; until: number } {
  const until = nextTimeOfDay(now, "00:00", policy.timeZone);
  return { until, notice: { name, values: { time: describeTime(until, policy.timeZone) } } };
}

/** The requests that would start the next run. The runner has begun a background turn already. */
function wantingRun(state: State, situation: Situation): Request[] {
  const first = nextRequest(state, situation);
  if (first?.type === "prompt") return first.cause?.background ? [] : [first];
  if (first?.type === "command") return first.command.name === "compact" ? [first] : [];
  return nextBatch(state, situation).messages;
}

export function next(state: State, situation: Situation): Step {
  const { turn, phase } = state;
  if (turn) {
    const isAdopted = turn.cause?.background && !turn.run;
    const needsRun = situation.run === "none" && phase !== "answered" && !isAdopted;
    const cap = needsRun && capReached(turn.senders, situation);
    if (!cap) return wait();
    const { notice, until } = capNotice(cap, situation);
    const about = `budget ${turn.senders[0]?.id ?? ""}`;
    const ended = endTurn(state, { reason: "budget", notice }, situation);
    return record(
      ...ended,
      ...(ended.length > 1 ? [{ type: "told" as const, at: situation.now, about, until }] : []),
    );
  }
  const over = wantingRun(state, situation).filter((it) => capReached(sendersOf(it), situation));
  const cap = over[0] && capReached(sendersOf(over[0]), situation);
  return cap
    ? refuse(state, over, { reason: "budget", ...capNotice(cap, situation) }, situation)
    : wait();
}
