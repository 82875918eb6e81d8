import * as z from "zod";
import { senderSchema } from "../../chat/message.js";
import { type EntriesOf, entry, NO_WORDS, nameless } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";

export const workShape = {
  instance: z.string(),
  tasks: z.array(z.string()),
  by: z.array(senderSchema),
};

export const entries = [
  entry("background-running", workShape, (work, { person }) =>
    work.by.some(({ id }) => id === person) ? { ...work, by: work.by.map(nameless) } : work,
  ),
  entry("background-ended", { lost: z.boolean().optional() }, NO_WORDS),
];
export type BackgroundEntry = EntriesOf<typeof entries>;

export const log: Logs<BackgroundEntry> = {
  "background-running": ({ tasks }) =>
    line("debug", "work goes on in the background", { tasks: tasks.length }),
  "background-ended": ({ lost }) =>
    !!lost && line("warn", "background work was lost with its process"),
};
