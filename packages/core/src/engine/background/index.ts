// Work that goes on after its run has ended. The work lives in a child process, so a restart ends
// it, and the chat is then told.

import type { RunEnd } from "../../ports/runner.js";
import { clip, codeSpan } from "../../text/quote.js";
import type { Folds } from "../kernel/feature.js";
import { fill } from "../kernel/settings.js";
import { record, type Step, wait } from "../kernel/step.js";
import { capReached } from "../ledger/ledger.js";
import { handled } from "../queue/answer.js";
import type { QueueEntry } from "../queue/entries.js";
import { type BackgroundEntry, erasedTasks } from "./entries.js";
import type { NewEntry, Policy, Situation, State } from "./needs.js";

export { entries, log } from "./entries.js";
export { notices } from "./settings.js";
export { stateSchema } from "./state.js";

export const fold: Folds<State, NewEntry> = {
  "background-running": ({ background, turn }, { instance, tasks, by, at }) => ({
    background: { instance, tasks, by, since: background?.since ?? turn?.run?.at ?? at },
  }),
  "background-stopped": ({ background: work }) => ({
    background: work && { ...work, isStopped: true },
  }),
  "background-ended": () => ({ background: undefined }),
  prompt: ({ background: work }, { cause }) =>
    work && cause?.background ? { background: { ...work, hasTurn: true } } : {},
  erased({ background: work }, { person }) {
    if (!work?.by.some(({ id }) => id === person)) return {};
    const by = work.by.filter(({ id }) => id !== person);
    return { background: { ...work, by, tasks: erasedTasks(work.tasks) } };
  },
};

const MOST_NAMED = 10;

/** Records the background work that a run's end names. Only a completed run can show that none is left. */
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
  // The runner does not say which task has ended, so the resulting turn belongs to everybody who
  // started one of the tasks.
  const { tasks: known = [], by: earlier = [] } = state.background ?? {};
  const starters = tasks.some((task) => !known.includes(task)) ? (state.turn?.senders ?? []) : [];
  const by = [...earlier, ...starters.filter(({ id }) => earlier.every((it) => it.id !== id))];
  return [{ type: "background-running", at, instance, tasks, by }];
}

/** The entries that stop the background work, and drop any turn that waits to report on it. */
export function stopWork({ queue }: State, at: number): (BackgroundEntry | QueueEntry)[] {
  const reports = queue.requests.filter((it) => it.type === "prompt" && it.cause?.background);
  const dropped = reports.length > 0 ? [handled(reports, "stop", at)] : [];
  return [{ type: "background-stopped", at }, ...dropped];
}

const named = (tasks: readonly string[]): Record<string, string> => ({
  tasks: tasks.map(codeSpan).join(", "),
});

/** The line of `/status` that lists the work, if there is any. */
export const describeWork = ({ background }: State, policy: Policy): string[] =>
  background ? [fill(policy.notices.backgroundWork, named(background.tasks))] : [];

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
  if (outcome === "done" || background.isStopped) return [{ type: "background-ended", at }];
  if (outcome === "turn")
    return [
      ...(background.tasks.length > 1 ? [] : [{ type: "background-ended", at } as const]),
      { type: "prompt", at, id, text: INSTRUCTION, cause: { by: background.by, background: true } },
    ];
  const text = fill(policy.notices.backgroundLost, named(background.tasks));
  return [
    { type: "background-ended", at, lost: true },
    { type: "reply", at, source: "notice", text, key: `${id}#0` },
  ];
}

export function next(
  state: State,
  situation: Situation,
): Step<NewEntry> | { action: "await-background"; end: boolean } | { action: "end-background" } {
  const { background, turn, queue } = state;
  if (!background) return wait();
  if (background.instance !== situation.instance)
    return record(...afterBackground(state, "lost", situation));
  if (situation.draining) return wait(situation.now);
  // The work's process still has a rule that has been revoked, and only ending it takes the rule away.
  const hasRevokedRule = (state.permissions.lastingRevokedAt ?? -Infinity) >= background.since;
  if ((hasRevokedRule || background.isStopped) && !turn)
    return situation.busy.has("end-background") ? wait() : { action: "end-background" };
  const isTaken = turn || queue.requests.some((it) => it.type === "prompt" && it.cause?.background);
  if (isTaken || situation.busy.has("await-background")) return wait();
  // The turn for the work's result was refused, and waiting again would only bring the same turn.
  if (background.hasTurn) return record({ type: "background-ended", at: situation.now });
  // Past a spending cap the work is ended, because its result would call the model again.
  return { action: "await-background", end: capReached(background.by, situation) !== undefined };
}
