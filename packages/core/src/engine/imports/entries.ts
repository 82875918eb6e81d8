import * as z from "zod";
import { type EntriesOf, entry } from "../kernel/entry.js";

export const entries = [
  entry(
    "imported",
    {
      role: z.enum(["user", "assistant"]),
      speaker: z.string().optional(),
      text: z.string(),
    },
    (line, { direct, names }) =>
      line.role === "user" && (direct || names?.has(line.speaker))
        ? { ...line, speaker: undefined, text: "" }
        : line,
  ),
];
export type ImportEntry = EntriesOf<typeof entries>;
