import type { Entry } from "@turnkeeper/core/internal";
import { type Conversation, type Stage, tally } from "../stage.js";
import { repeatsIn, stepsBegun, tookEffect } from "./count.js";
import { modelOf } from "./model.js";
import { isAnswerTo } from "./traffic.js";
import { stepIn, stepsOf, taskOf, type Workspace } from "./workspace.js";

/** The calls whose outcome the bot did not know. No other figure is taken from the journal. */
function unknownCalls(journal: readonly Entry[]): { step: string; at: number }[] {
  const starts = new Map<string, { step: string; at: number }>();
  return journal.flatMap((entry) => {
    if (entry.type === "call-started")
      starts.set(entry.id, { step: stepIn(entry.input) ?? "", at: entry.at });
    const isUnknown = entry.type === "call-ended" && entry.outcome === "unknown";
    return (isUnknown && starts.get(entry.id)) || [];
  });
}

/** Adds what the tasks' files show of one conversation to the stage. */
export function countCommands(
  stage: Stage,
  workspace: Workspace,
  conversation: Conversation,
  journal: readonly Entry[],
): void {
  const { id, chat, place, sent } = conversation;
  const heading = `The ${modelOf(stage, conversation)} model`;
  const note = (what: string, { length }: { length: number }): void =>
    tally(stage, heading, what, length);
  const tasks = sent.flatMap(({ number, endsSession }) => (endsSession ? [] : [number]));
  const events = tasks.flatMap(workspace.events);
  const [begun, repeats, unknown] = [stepsBegun(events), repeatsIn(events), unknownCalls(journal)];
  const unasked = repeats.filter(({ hadYes }) => !hadYes);
  const ofKind = (...kinds: string[]): unknown[] =>
    events.filter(({ what }) => kinds.includes(what));

  tally(stage, "Checked", "commands", begun.size);
  note("commands", [...begun]);
  note(
    "commands that never began",
    tasks.flatMap(stepsOf).filter((step) => !begun.has(step)),
  );
  note("questions", ofKind("yes", "skip"));
  note("questions answered with Run again", ofKind("yes"));
  tally(stage, heading, "repeats after a yes", repeats.length - unasked.length);
  note("repeats without a yes", unasked);
  note("tasks", tasks);
  note("unknown outcomes", unknown);
  note(
    "unknown outcomes that had taken effect",
    unknown.filter(({ step, at }) => tookEffect(workspace.events(taskOf(step)), step, at)),
  );

  for (const { step } of unasked)
    stage.violations.push({ kind: "repeat", text: `${id}: step ${step} ran again without a yes` });
  for (const task of tasks)
    if (!chat.posts(place).some(({ text }) => isAnswerTo(task, text)))
      stage.violations.push({ kind: "lost", text: `${id}: task ${task} was not carried through` });
}
