import * as z from "zod";
import { messageSchema } from "../../chat/message.js";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";
import { eraseMessage } from "../queue/erase-message.js";

export const entries = [
  /** `asks`: the edit made an unanswered message address the bot. */
  entry("edited", { message: messageSchema, asks: z.boolean().optional() }, eraseMessage),
  /** `seqs`: the entries that hold the text, with 0 for any that were too far back to look for. */
  entry("deleted", { ids: z.array(z.string()), seqs: z.array(z.number()) }, NO_WORDS),
];
export type RevisionEntry = EntriesOf<typeof entries>;

export const log: Logs<RevisionEntry> = {
  edited: ({ message: { id } }) => line("debug", "edit recorded", { id }),
  deleted: ({ ids }) => line("debug", "deletion recorded", { messages: ids.length }),
};
