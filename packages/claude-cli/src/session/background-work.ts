import type { Child } from "../process/child.js";

/** Remembers which process has the background work that a conversation was told of. */
export interface Awaiting {
  /** Call it as a run ends, with the process that it had. */
  note(conversation: string, child: Child): void;
  /** The work to wait for. What has died with its process is named until `wait` has said so. */
  describe(conversation: string): string[] | undefined;
  wait(conversation: string, signal: AbortSignal): Promise<"turn" | "done" | "lost">;
  drop(conversation: string): void;
}

export function createAwaiting(): Awaiting {
  const holders = new Map<string, Child>();

  function look(child: Child | undefined): "turn" | "done" | "lost" | undefined {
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
        const state = look(child);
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
