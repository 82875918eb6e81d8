import * as z from "zod";
import { messageSchema } from "../../chat/message.js";
import { type EntriesOf, entry } from "../kernel/entry.js";

export const entries = [
  entry(
    "imported",
    {
      role: z.enum(["user", "assistant"]),
      speaker: z.string().optional(),
      /** The speaker's id on the conversation's platform. */
      speakerId: z.string().optional(),
      text: z.string(),
      forward: messageSchema.shape.forward,
      /** Part of the line's key, in a conversation that was forgotten before the import. */
      generation: z.number().optional(),
    },
    (line, { person, direct, confirmed }) => {
      const isAuthor =
        person !== undefined && [line.speakerId, line.forward?.authorId].includes(person);
      return isAuthor || confirmed?.has(line.seq) || (direct && line.role === "user")
        ? { ...line, speaker: undefined, forward: undefined, text: "" }
        : line;
    },
  ),
];
export type ImportEntry = EntriesOf<typeof entries>;
