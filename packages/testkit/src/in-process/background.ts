import { createWatch } from "../watch.js";

/**
 * The work that goes on after a `scriptedRunner`'s runs. A `Turn` is the turn that starts when such
 * work ends.
 */
export interface Background<Turn> {
  /** The work to report at a run's end: `given`, or else the work that earlier runs left. */
  afterRun(conversation: string, given: readonly string[] | undefined): readonly string[];
  finish(turn: Turn | undefined, conversation: string | undefined): void;
  wait(conversation: string, signal: AbortSignal): Promise<"turn" | "done" | "lost">;
  adopt(conversation: string): Turn | undefined;
  /** Loses the work of one conversation, or of all conversations. */
  lose(conversation?: string): void;
}

export function createBackground<Turn>(): Background<Turn> {
  const states = new Map<string, { work: readonly string[]; turn?: Turn }>();
  const watch = createWatch();

  function outcomeOf(conversation: string): "turn" | "done" | "lost" | undefined {
    const state = states.get(conversation);
    if (!state) return "lost";
    if (state.turn) return "turn";
    return state.work.length === 0 ? "done" : undefined;
  }

  return {
    afterRun(conversation, given) {
      if (given) states.set(conversation, { ...states.get(conversation), work: given });
      return states.get(conversation)?.work ?? [];
    },
    finish(turn, only): void {
      const busy = [...states].filter(
        ([conversation]) => (only ?? conversation) === conversation && !outcomeOf(conversation),
      );
      if (busy.length === 0) {
        throw new Error("No work goes on. Wait for a run that ends with `background`.");
      }
      for (const [conversation, { work }] of busy) {
        states.set(conversation, turn ? { work, turn } : { work: [] });
      }
      watch.changed();
    },
    async wait(conversation, signal) {
      const onAbort = (): void => watch.changed();
      signal.addEventListener("abort", onAbort);
      try {
        return await watch.until(() => {
          signal.throwIfAborted();
          return outcomeOf(conversation);
        });
      } finally {
        signal.removeEventListener("abort", onAbort);
      }
    },
    adopt(conversation) {
      const turn = states.get(conversation)?.turn;
      if (turn) states.set(conversation, { work: [] });
      return turn;
    },
    lose(conversation): void {
      if (conversation === undefined) states.clear();
      else states.delete(conversation);
      watch.changed();
    },
  };
}
