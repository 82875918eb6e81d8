import type { Stack } from "../stack/stack.js";
import { STEPS } from "./steps.js";
import { type Trouble, traceOf } from "./trace.js";
import type { Action, StepName, StepResult, View } from "./view.js";

/** The stack as the page sees and drives it. */
export interface Board {
  view(): Promise<View>;
  /** Starts the action, or gives the reason why it cannot start now. */
  act(action: Action): string | undefined;
}

export function createBoard(stack: Stack): Board {
  const steps: View["steps"] = {};
  const troubles: Trouble[] = [];

  function note(text: string): void {
    troubles.push({ at: Date.now(), text });
    stack.changes.notify();
  }

  async function attempt(name: StepName): Promise<StepResult> {
    // An open question would take the step's first message for its answer.
    for (const room of stack.rooms) {
      if (await room.isAsking())
        return { state: "untested", text: `Answer the bot’s question on ${room.name} first.` };
    }
    await Promise.all(stack.rooms.map((room) => room.quiet()));
    return STEPS[name]({ ...stack, note });
  }

  async function run(name: StepName): Promise<void> {
    steps[name] = { state: "running", text: "Running in both chats…" };
    stack.changes.notify();
    try {
      await stack.bot.start();
      steps[name] = await attempt(name);
    } catch (error) {
      steps[name] = {
        state: "failed",
        text: error instanceof Error ? error.message : "It failed.",
      };
    }
    stack.changes.notify();
  }

  return {
    async view(): Promise<View> {
      // The results are read before the chats, so that the page never shows a verdict without its
      // evidence.
      const results = { ...steps };
      const rooms = await Promise.all(
        stack.rooms.map(async (room) => ({
          platform: room.platform,
          name: room.name,
          trace: traceOf(await room.journal(), troubles),
          chat: room.lines(),
          memory: room.memory().at(-1),
        })),
      );
      const scripted = stack.model.scripted !== undefined;
      return { scripted, bot: stack.bot.state(), rooms, steps: results };
    },
    act(action: Action): string | undefined {
      // A step counts the bot's answers, so nothing else may cause an answer while the step runs.
      if (Object.values(steps).some(({ state }) => state === "running"))
        return "A step is still running. Try again in a moment.";
      if (action.type === "step") {
        void run(action.name);
        return undefined;
      }
      const room = stack.rooms.find(({ platform }) => platform === action.platform);
      if (action.type === "say") room?.say(action.text);
      else room?.press(action.post, action.label).catch(() => note("a press got no answer"));
      return undefined;
    },
  };
}
