import { seeded } from "../../random.js";
import { type Conversation, type Stage, within } from "../stage.js";
import { NOTICES, piecesIn } from "../texts.js";
import { say, type Traffic } from "../traffic.js";
import { createAdmin } from "./admin.js";
import { stepsBegun } from "./count.js";
import { MODELS, modelOf } from "./model.js";
import type { Workspace } from "./workspace.js";

export const FAILED = "Failed.";
const ENDING_NOTICES = [FAILED, NOTICES.noAnswer, NOTICES.interrupted];

/** A task that takes this long is stuck, and ends the soak. One task can meet many takeovers. */
const TASK_MS = 600_000;
/** This share of the tasks is a session's first turn, of which a kill leaves no transcript. */
const FIRST_TURNS = 0.25;

export const isAnswerTo = (task: number, text: string): boolean =>
  piecesIn(text).some(({ about }) => about.includes(task));

/**
 * Keeps tasks going until the soak is over, by turns for each model. So a kill never waits for the
 * work that the previous kill interrupted.
 */
export function createTasks(stage: Stage, workspace: Workspace): Traffic {
  const random = seeded(stage.seed + 3);
  const answerQuestions = createAdmin(stage, workspace);
  const atOnce = stage.nodes.length + 1;
  const open = new Map<Conversation, { task: number; notices: number; deadline: number }>();
  /** How many commands are wanted in all, after each call of `ask`. */
  const targets: number[] = [];
  let [number, tasks, closedCommands] = [0, 0, 0];
  let isFinishing = false;

  const commandsOf = (task: number): number => stepsBegun(workspace.events(task)).size;
  const commands = (): number =>
    [...open.values()].reduce((sum, { task }) => sum + commandsOf(task), closedCommands);
  const textsOf = ({ chat, place }: Conversation): string[] =>
    chat.posts(place).map(({ text }) => text);
  const noticesIn = (conversation: Conversation): number =>
    textsOf(conversation).filter((text) => ENDING_NOTICES.includes(text)).length;

  function closeTasks(): void {
    for (const [conversation, { task, notices, deadline }] of open) {
      const isAnswered = textsOf(conversation).some((text) => isAnswerTo(task, text));
      if (isAnswered || noticesIn(conversation) > notices) {
        closedCommands += commandsOf(task);
        open.delete(conversation);
      } else if (performance.now() > deadline)
        throw new Error(`${conversation.id} is stuck in task ${task}.`);
    }
  }

  function openTask(): void {
    const idle = stage.conversations.filter(
      (it) => !open.has(it) && modelOf(stage, it) === MODELS[tasks % MODELS.length],
    );
    if (idle.length === 0 || open.size >= atOnce) return;
    const conversation = random.pick(idle);
    if (random.chance(FIRST_TURNS)) say(conversation, ++number, true);
    say(conversation, ++number, false);
    tasks += 1;
    const deadline = performance.now() + TASK_MS;
    open.set(conversation, { task: number, notices: noticesIn(conversation), deadline });
  }

  const working = within(Infinity, stage, () => {
    answerQuestions();
    closeTasks();
    if (isFinishing && commands() >= (targets.at(-1) ?? 0)) return open.size === 0;
    openTask();
    return false;
  });
  working.catch(stage.giveUp);

  return {
    ask: (more) => void targets.push((targets.at(-1) ?? 0) + more),
    isSettled: (batches) => batches > 0 && commands() >= (targets.at(-1 - batches) ?? 0),
    async finish(): Promise<void> {
      isFinishing = true;
      await working;
      for (const conversation of stage.conversations) say(conversation, ++number, true);
    },
  };
}
