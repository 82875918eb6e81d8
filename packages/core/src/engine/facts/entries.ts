import * as z from "zod";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";
import { eraseOwned, ownersSchema } from "../kernel/owners.js";

export const factShape = { id: z.string(), text: z.string(), by: ownersSchema };

export const entries = [
  entry("fact-kept", factShape, eraseOwned),
  entry("fact-dropped", { id: z.string() }, NO_WORDS),
];
export type FactEntry = EntriesOf<typeof entries>;

export const log: Logs<FactEntry> = {
  "fact-kept": ({ id }) => line("debug", `fact ${id} was kept`, { id }),
  "fact-dropped": ({ id }) => line("debug", `fact ${id} was dropped`, { id }),
};
