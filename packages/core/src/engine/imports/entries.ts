import * as z from "zod";
import { type EntriesOf, entry } from "../kernel/entry.js";

export const entries = [
  entry(
    "imported",
    {
      role: z.enum(["user", "assistant"]),
      speaker: z.string().optional(),
      text: z.string(),
      /** Part of the line's key, in a conversation that was forgotten before the import. */
      generation: z.number().optional(),
    },
    (line, target) =>
      line.role === "user" && (target.direct || target.confirmed?.has(line.seq))
        ? { ...line, speaker: undefined, text: "" }
        : line,
  ),
];
export type ImportEntry = EntriesOf<typeof entries>;
