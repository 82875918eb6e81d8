import * as z from "zod";
import { messageSchema } from "../../chat/message.js";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";
import { eraseMessage } from "../queue/erase-message.js";
import { shownSchema } from "./shown.js";

export const entries = [
  /** `asks`: the edit made an unanswered message address the bot. */
  entry("edited", { message: messageSchema, asks: z.boolean().optional() }, eraseMessage),
  entry(
    "deleted",
    {
      ids: z.array(z.string()),
      /** The entries that hold the messages, and the first entry that quotes one of them. */
      seqs: z.array(z.number()),
      quotedFrom: z.number().optional(),
      shown: shownSchema,
      /** The ids of the messages that had files. */
      files: z.array(z.string()),
      /** Some of the messages may lie further back than intake looks. */
      unsearched: z.boolean().optional(),
    },
    NO_WORDS,
  ),
];
export type RevisionEntry = EntriesOf<typeof entries>;

export const log: Logs<RevisionEntry> = {
  edited: ({ message: { id } }) => line("debug", "edit recorded", { id }),
  deleted: ({ ids }) => line("debug", "deletion recorded", { messages: ids.length }),
};
