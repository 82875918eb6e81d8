import { join } from "node:path";
import type { Task } from "@turnkeeper/core/adapter";
import { namesIn, readJson } from "@turnkeeper/runner-kit";
import * as z from "zod";
import { type CliEvent, text } from "./messages.js";

/** The model's task list. The CLI shows only the changes to it. */
export interface TaskList {
  /** The whole list, if the event changes it. */
  take(event: CliEvent): Task[] | undefined;
}

const changeSchema = z.object({ id: text, taskId: text, subject: text, status: text });
type Change = z.infer<typeof changeSchema>;

const STATUSES: Readonly<Record<string, Task["status"]>> = {
  pending: "pending",
  in_progress: "running",
  completed: "done",
};

/** `dir` is where the CLI saves the session's tasks, one to a file. */
export function createTaskList(dir: string): TaskList {
  const tasks = new Map<string, Task>();
  /** The changes that calls have asked for, by the call's id, until the call has a result. */
  const calls = new Map<string | undefined, Change | undefined>();

  function apply(id: string, { subject, status = "" }: Change): void {
    const old = tasks.get(id);
    const title = subject ?? old?.title;
    if (status === "deleted") tasks.delete(id);
    else if (title) tasks.set(id, { title, status: STATUSES[status] ?? old?.status ?? "pending" });
  }

  for (const name of namesIn(dir).sort((a, b) => a.localeCompare(b, "en", { numeric: true }))) {
    const saved = readJson(changeSchema, join(dir, name));
    if (saved?.id) apply(saved.id, saved);
  }

  return {
    take(event: CliEvent): Task[] | undefined {
      if (event.type === "assistant")
        for (const { id, name, input } of event.message.content)
          if (name === "TaskCreate" || name === "TaskUpdate")
            calls.set(id, changeSchema.safeParse(input).data);
      if (event.type !== "user") return undefined;
      const [block] = event.message.content;
      const change = calls.get(block?.tool_use_id);
      calls.delete(block?.tool_use_id);
      const { task, success } = event.tool_use_result ?? {};
      const id = success ? change?.taskId : task?.id;
      if (!change || !id) return undefined;
      apply(id, change);
      return [...tasks.values()];
    },
  };
}
