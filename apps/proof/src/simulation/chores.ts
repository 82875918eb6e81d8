// The simulated model's tool calls, apart from its payments.

import type { RunEvent, RunRequest, ToolResult } from "@turnkeeper/core";
import type { Random } from "../random.js";
import type { Life } from "./life.js";

export const CHORES = ["fact", "remind", "task", "file", "ask", "work"] as const;
export type Chore = (typeof CHORES)[number];

export interface Chores {
  /** Resolves to whether the bot confirmed the chore. */
  perform(
    chore: Chore,
    text: string,
    asker: string | undefined,
    request: RunRequest,
    life: Life,
  ): AsyncGenerator<RunEvent, boolean>;
}

export async function* call(name: string, input: unknown): AsyncGenerator<RunEvent, ToolResult> {
  let result: ToolResult = { text: "", isError: true };
  const respond = (given: ToolResult): void => {
    result = given;
  };
  yield { type: "tool", name, input, respond };
  return result;
}

export function createChores(random: Random): Chores {
  const dueTimes = new Map<string, number>();

  /** Sets a schedule. If the bot says that the time has passed, the model picks a later time. */
  async function* schedule(text: string, what: object): AsyncGenerator<RunEvent, ToolResult> {
    for (;;) {
      const due = dueTimes.get(text) ?? Date.now() + random.pick([300, 1500, 5000]);
      dueTimes.set(text, due);
      // A simulation ends long before the second occurrence.
      const every = /[26]$/.test(text) ? "14d" : undefined;
      const result = yield* call("schedule", { at: new Date(due).toISOString(), every, ...what });
      if (!result.text.includes("has passed")) return result;
      dueTimes.delete(text);
    }
  }

  async function* perform(
    chore: Chore,
    text: string,
    asker: string | undefined,
    { signal }: RunRequest,
    life: Life,
  ): AsyncGenerator<RunEvent, boolean> {
    if (chore === "work") {
      yield { type: "activity", tool: "Bash", input: { command: "make" } };
      await life.sleep(5500);
      return false;
    }
    if (chore === "ask") {
      let respond = (_: boolean): void => {};
      const allowed = new Promise<boolean>((resolve) => {
        respond = resolve;
        signal?.addEventListener("abort", () => resolve(false));
      });
      yield { type: "permission", tool: "Bash", input: { command: text }, respond };
      return await allowed;
    }
    const file = { text: "", final: false, files: [{ name: text, text }] };
    const result = yield* chore === "fact"
      ? call("remember", { text, for: asker })
      : chore === "file"
        ? call("message", file)
        : schedule(text, { [chore === "remind" ? "post" : "prompt"]: text, for: asker });
    return !result.isError;
  }

  return { perform };
}
