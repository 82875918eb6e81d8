import type { Child } from "../process/child.js";

/** Remembers which process has the background work that a conversation was told of. */
export interface BackgroundTracker {
  /** Call this as a run ends, with the run's process. */
  note(conversation: string, child: Child): void;
  /** Describes the work to wait for. Work that died with its process is listed until `wait` reports it. */
  describe(conversation: string): string[] | undefined;
  wait(conversation: string, signal: AbortSignal): Promise<"turn" | "done" | "lost">;
  drop(conversation: string): void;
}

export function createBackgroundTracker(): BackgroundTracker {
  const holders = new Map<string, Child>();

  function stateOf(child: Child | undefined): "turn" | "done" | "lost" | undefined {
    if (!child) return "lost";
    if (child.background.describe().length === 0) return "done";
    if (child.background.isLost()) return "lost";
    return child.background.canAdopt() ? "turn" : undefined;
  }

  return {
    note(conversation: string, child: Child): void {
      if (child.background.describe().length > 0) holders.set(conversation, child);
    },

    describe(conversation: string): string[] | undefined {
      const work = holders.get(conversation)?.background.describe();
      if (work?.length) return work;
      holders.delete(conversation);
      return undefined;
    },

    async wait(conversation: string, signal: AbortSignal): Promise<"turn" | "done" | "lost"> {
      const child = holders.get(conversation);
      for (;;) {
        signal.throwIfAborted();
        const state = stateOf(child);
        if (state && state !== "turn") holders.delete(conversation);
        if (state) return state;
        await new Promise<void>((resolve) => {
          const wake = (): void => {
            unwatch?.();
            signal.removeEventListener("abort", wake);
            resolve();
          };
          const unwatch = child?.background.onChange(wake);
          signal.addEventListener("abort", wake);
        });
      }
    },

    drop: (conversation: string): void => void holders.delete(conversation),
  };
}
