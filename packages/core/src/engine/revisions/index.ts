// Edits and deletions. Each is an entry of its own, which `revise` applies to whatever is read.

import * as z from "zod";
import { messageSchema } from "../../chat/message.js";
import { entry, type Folds, type Formats, type Logs, line } from "../feature.js";
import type { State } from "../machine.js";
import { pieceOf } from "../queue/follow-up.js";
import { dequeue, enqueue } from "../queue/requests.js";

export const entries = [
  /** `asks`: the edit made an unanswered message address the bot. */
  entry("edited", { message: messageSchema, asks: z.boolean().optional() }),
  /** `seqs`: the entries that hold the text, with 0 for any that were too far back to look for. */
  entry("deleted", { ids: z.array(z.string()), seqs: z.array(z.number()) }),
];

export const formats: Formats = { edited: 2, deleted: 2 };

export const log: Logs = {
  edited: ({ message: { id } }) => line("debug", "edit recorded", { id }),
  deleted: ({ ids }) => line("debug", "deletion recorded", { messages: ids.length }),
};

/** The `seq` of the last revision. Nothing after it needs revising. */
export const stateSchema = z.number();
export const initial = (): State["revisions"] => 0;

export const fold: Folds = {
  edited(state, entry) {
    const { id, sender } = entry.message;
    const piece = { ...pieceOf(entry.message), partial: false };
    // An id of its own, since the first text may have had a turn as a room event.
    const request = { id: `${id}+`, edits: id, sender, addressed: true, piece };
    const asked = entry.asks && enqueue(state, entry, { type: "message", ...request });
    return { revisions: entry.seq, ...asked };
  },
  erased: ({ revisions }, { seq, person }) => ({
    revisions: person === undefined ? revisions : seq,
  }),
  deleted: (state, { seq, seqs }) => ({ revisions: seq, ...dequeue(state, seqs) }),
};
