import * as z from "zod";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";

export const entries = [entry("files-dropped", { ids: z.array(z.string()) }, NO_WORDS)];
export type FileEntry = EntriesOf<typeof entries>;
