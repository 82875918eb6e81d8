import * as z from "zod";
import { senderSchema } from "../../chat/message.js";
import { type EntriesOf, entry, NO_WORDS, nameless } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";

export const entries = [
  /** Written before the turn's first call with an effect runs. The snapshot is on that machine's disk. */
  entry(
    "changes-began",
    { turn: z.number(), machine: z.string(), profile: z.string(), failed: z.boolean().optional() },
    NO_WORDS,
  ),
  /** The snapshot after the turn's calls so far. Where it could not be taken, `changed` is true. */
  entry("changes-ended", { turn: z.number(), changed: z.boolean() }, NO_WORDS),
  entry("worktree-used", { machine: z.string(), profile: z.string() }, NO_WORDS),
  /** The reply after this one has the buttons, whose values end in `offer`. */
  entry("undo-offered", { offer: z.string(), turn: z.number() }, NO_WORDS),
  /** `choice` is the label of the button. Without it, the offer has lapsed. */
  entry(
    "undo-answered",
    { offer: z.string(), by: senderSchema.optional(), choice: z.string().optional() },
    (answered, { person }) =>
      answered.by && answered.by.id === person
        ? { ...answered, by: nameless(answered.by) }
        : answered,
  ),
  /** `paths` names the first of the files, for the model. A file's name can be somebody's words. */
  entry("undone", { turn: z.number(), paths: z.array(z.string()) }, (undone, { notices }) =>
    notices ? { ...undone, paths: [] } : undone,
  ),
];
export type ChangeEntry = EntriesOf<typeof entries>;

export const log: Logs<ChangeEntry> = {
  undone: ({ turn }) => line("info", `the changes of turn ${turn} are undone`, { turn }),
};
