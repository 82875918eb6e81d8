// Work that outlives its run. It lives in a process of ours, so a restart ends it, and the chat is told.

import type { RunEnd } from "../../ports/runner.js";
import { clip, codeSpan } from "../../text/quote.js";
import type { Folds } from "../kernel/feature.js";
import { fill } from "../kernel/settings.js";
import { record, type Step, wait } from "../kernel/step.js";
import { capReached } from "../ledger/ledger.js";
import type { BackgroundEntry } from "./entries.js";
import type { NewEntry, Situation, State } from "./needs.js";

export { entries, log } from "./entries.js";
export { notices } from "./settings.js";
export { stateSchema } from "./state.js";

export const fold: Folds<State, NewEntry> = {
  "background-running": (_, { instance, tasks, by }) => ({ background: { instance, tasks, by } }),
  "background-ended": () => ({ background: undefined }),
  prompt: ({ background: work }, { cause }) =>
    work && cause?.background ? { background: { ...work, hasTurn: true } } : {},
  erased: ({ background: work }, { person }) => ({
    background: work && { ...work, by: work.by.filter(({ id }) => id !== person) },
  }),
};

const MOST_NAMED = 10;

/** A run that did not complete cannot tell that the work is over, so the runner is asked later. */
export function backgroundAfter(
  state: State,
  end: RunEnd,
  { now: at, instance }: Pick<Situation, "now" | "instance">,
): BackgroundEntry[] {
  if (!end.background?.length)
    return state.background && end.outcome === "completed"
      ? [{ type: "background-ended", at }]
      : [];
  const tasks = end.background.slice(0, MOST_NAMED).map((task) => clip(task, 100));
  // Which task starts a turn cannot be told, so that turn is of all who have started one.
  const { tasks: known = [], by: earlier = [] } = state.background ?? {};
  const starters = tasks.some((task) => !known.includes(task)) ? (state.turn?.senders ?? []) : [];
  const by = [...earlier, ...starters.filter(({ id }) => earlier.every((it) => it.id !== id))];
  return [{ type: "background-running", at, instance, tasks, by }];
}

/** The model reads this only if the turn that the runner began is lost. */
const INSTRUCTION =
  "Work that you left running in the background has ended. Find out what came of it, and tell the chat.";

export function afterBackground(
  { background, seq }: State,
  outcome: "turn" | "done" | "lost",
  { now: at, policy }: Situation,
): NewEntry[] {
  if (!background) return [];
  const id = `background:${seq}`;
  if (outcome === "done") return [{ type: "background-ended", at }];
  if (outcome === "turn")
    return [
      ...(background.tasks.length > 1 ? [] : [{ type: "background-ended", at } as const]),
      { type: "prompt", at, id, text: INSTRUCTION, cause: { by: background.by, background: true } },
    ];
  const values = { tasks: background.tasks.map(codeSpan).join(", ") };
  const text = fill(policy.notices.backgroundLost, values);
  return [
    { type: "background-ended", at, lost: true },
    { type: "reply", at, source: "notice", text, key: `${id}#0` },
  ];
}

export function next(
  state: State,
  situation: Situation,
): Step<NewEntry> | { action: "await-background"; end: boolean } {
  const { background, turn, queue } = state;
  if (!background) return wait();
  if (background.instance !== situation.instance)
    return record(...afterBackground(state, "lost", situation));
  if (situation.draining) return wait(situation.now);
  const isTaken = turn || queue.requests.some((it) => it.type === "prompt" && it.cause?.background);
  if (isTaken || situation.busy.has("await-background")) return wait();
  // The turn that the work began was refused, and waiting again would only bring the same one.
  if (background.hasTurn) return record({ type: "background-ended", at: situation.now });
  // Its end would call the model, which could start more of it.
  return { action: "await-background", end: capReached(background.by, situation) !== undefined };
}
