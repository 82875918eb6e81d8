import * as z from "zod";
import { senderSchema } from "../../chat/message.js";
import { type EntriesOf, entry, NO_WORDS, nameless } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";

export const workShape = {
  instance: z.string(),
  tasks: z.array(z.string()),
  by: z.array(senderSchema),
};

/** The tasks' descriptions may repeat what the erased person asked for. */
export const erasedTasks = (tasks: readonly string[]): string[] => tasks.map(() => "erased");

export const entries = [
  entry("background-running", workShape, (work, { person }) => {
    if (!work.by.some(({ id }) => id === person)) return work;
    const by = work.by.map((it) => (it.id === person ? nameless(it) : it));
    return { ...work, by, tasks: erasedTasks(work.tasks) };
  }),
  /** Somebody has sent `/stop`. No turn starts until the work has ended. */
  entry("background-stopped", {}, NO_WORDS),
  entry("background-ended", { lost: z.boolean().optional() }, NO_WORDS),
];
export type BackgroundEntry = EntriesOf<typeof entries>;

export const log: Logs<BackgroundEntry> = {
  "background-running": ({ tasks }) =>
    line("debug", "work goes on in the background", { tasks: tasks.length }),
  "background-ended": ({ lost }) =>
    !!lost && line("warn", "background work was lost with its process"),
};
