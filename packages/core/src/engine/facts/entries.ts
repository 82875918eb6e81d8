import * as z from "zod";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";
import { eraseOwned, ownersSchema } from "../kernel/owners.js";

export const factShape = { id: z.string(), text: z.string(), by: ownersSchema };

/** In a person's direct chat, a fact with no owner, such as an imported one, is erased with them. */
export const isAboutPerson = ({ by }: { by: unknown[] }, direct: boolean | undefined): boolean =>
  direct === true && by.length === 0;

export const entries = [
  entry("fact-kept", factShape, (fact, target) =>
    isAboutPerson(fact, target.direct) ? { ...fact, text: "" } : eraseOwned(fact, target),
  ),
  entry("fact-dropped", { id: z.string() }, NO_WORDS),
];
export type FactEntry = EntriesOf<typeof entries>;

export const log: Logs<FactEntry> = {
  "fact-kept": ({ id }) => line("debug", `fact ${id} was kept`, { id }),
  "fact-dropped": ({ id }) => line("debug", `fact ${id} was dropped`, { id }),
};
