import * as z from "zod";
import { senderSchema } from "../../chat/message.js";
import { type EntriesOf, entry, nameless } from "../kernel/entry.js";

export const entries = [
  /** One passage of the text of a file that somebody sent. */
  entry(
    "passage",
    {
      /** The `seq` of the message that carried the file, and the file's place among its attachments. */
      message: z.number(),
      attachment: z.number(),
      sender: senderSchema,
      name: z.string(),
      text: z.string(),
    },
    (passage, { person, messages }) =>
      passage.sender.id === person || messages?.has(passage.message)
        ? { ...passage, sender: nameless(passage.sender), name: "", text: "" }
        : passage,
  ),
];
export type DocumentEntry = EntriesOf<typeof entries>;
