import * as z from "zod";
import { senderSchema } from "../../chat/message.js";
import { type EntriesOf, entry, NO_WORDS, nameless } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";

export const factShape = { id: z.string(), text: z.string(), by: z.array(senderSchema) };

export const entries = [
  entry("fact-kept", factShape, (entry, { person }) =>
    entry.by.some(({ id }) => id === person)
      ? { ...entry, by: entry.by.map(nameless), text: "" }
      : entry,
  ),
  entry("fact-dropped", { id: z.string() }, NO_WORDS),
];
export type FactEntry = EntriesOf<typeof entries>;

export const log: Logs<FactEntry> = {
  "fact-kept": ({ id }) => line("debug", `fact ${id} was kept`, { id }),
  "fact-dropped": ({ id }) => line("debug", `fact ${id} was dropped`, { id }),
};
