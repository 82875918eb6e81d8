import * as z from "zod";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";

/** An attempt at removing a status post or a preview. With `retryAt`, the attempt failed. */
export const entries = [
  entry("status-removed", { id: z.string(), retryAt: z.number().optional() }, NO_WORDS),
];
export type ProgressEntry = EntriesOf<typeof entries>;
