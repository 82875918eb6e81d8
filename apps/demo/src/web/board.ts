import { NoTurn } from "../stack/room.js";
import type { Stack } from "../stack/stack.js";
import { requestView } from "./request.js";
import { STEPS } from "./steps.js";
import { traceOf } from "./trace.js";
import type { Action, StepName, StepResult, View } from "./view.js";

/** The stack as the page sees and drives it. */
export interface Board {
  view(): Promise<View>;
  /** Starts the action, or gives the reason why it cannot start now. */
  act(action: Action): string | undefined;
}

export function createBoard(stack: Stack): Board {
  const steps: View["steps"] = {};

  async function attempt(name: StepName): Promise<StepResult> {
    // An open question would take the step's first message for its answer.
    const states = await Promise.all(stack.rooms.map((room) => room.quiet()));
    const asking = stack.rooms[states.indexOf("asking")];
    if (!asking) return STEPS[name](stack);
    return { state: "untested", text: `Answer the question on ${asking.name} first, or /stop it.` };
  }

  async function run(name: StepName): Promise<void> {
    steps[name] = { state: "running", text: "Running…" };
    stack.changes.notify();
    try {
      await stack.bot.start();
      steps[name] = await attempt(name);
    } catch (error) {
      // The rest of the step must not go on waiting, and kill the bot later.
      stack.changes.fail(new Error("The step is over."));
      steps[name] = {
        state: error instanceof NoTurn ? "untested" : "failed",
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
          trace: traceOf(await room.journal(), stack.troubles),
          chat: room.lines(),
          request: requestView(stack.model.scripted?.requests.findLast(room.owns)),
          memory: await room.memory(),
        })),
      );
      const scripted = stack.model.scripted !== undefined;
      return {
        scripted,
        bot: stack.bot.state(),
        rooms,
        ledger: stack.office.ledger,
        steps: results,
      };
    },
    act(action: Action): string | undefined {
      // A step counts the bot's answers, so nothing else may cause an answer while the step runs.
      // A press only answers a question, which the step may itself be waiting for.
      if (action.type !== "press" && Object.values(steps).some(({ state }) => state === "running"))
        return "A step is still running. Try again in a moment.";
      if (action.type === "step") {
        void run(action.name);
        return undefined;
      }
      const room = stack.rooms.find(({ platform }) => platform === action.platform);
      if (action.type === "say") room?.say(action.text);
      else room?.press(action.post, action.label).catch(() => stack.note("a press got no answer"));
      return undefined;
    },
  };
}
