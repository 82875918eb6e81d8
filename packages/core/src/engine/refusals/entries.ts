import * as z from "zod";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";

export const toldShape = { about: z.string(), until: z.number() };

/** The chat got a notice, which is not repeated before `until`. `about` names the notice. */
export const entries = [entry("told", toldShape, NO_WORDS)];
export type RefusalEntry = EntriesOf<typeof entries>;
