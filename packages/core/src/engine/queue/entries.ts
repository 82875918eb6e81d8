import * as z from "zod";
import { messageSchema, senderSchema } from "../../chat/message.js";
import { type EntriesOf, entry, NO_WORDS, nameless } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";
import { storedFileSchema } from "../kernel/stored-file.js";
import { eraseMessage } from "./erase-message.js";

/** What started a prompt that is not the application's own, and in whose name the prompt runs. */
export const causeSchema = z.object({
  by: z.array(senderSchema),
  schedule: z.string().optional(),
  background: z.boolean().optional(),
});

export const MAX_DATA_CHARS = 100_000;

/**
 * Text from outside the chat, such as an alert's body. The model gets it only as a quotation. It is
 * empty once a post that showed it has been deleted.
 */
const data = z.string().optional();

export const entries = [
  entry(
    "message",
    {
      message: messageSchema,
      wants: z.enum(["answer", "room_event", "context"]),
      /** Its sender may not start a turn in this workspace, so the model never gets it unquoted. */
      aside: z.boolean().optional(),
      /** It came between a backup and the restore, and asked for an answer that it has probably had. */
      missed: z.boolean().optional(),
    },
    eraseMessage,
  ),
  entry(
    "prompt",
    { id: z.string(), text: z.string(), data, cause: causeSchema.optional() },
    (prompt, { person, messages }) => {
      if (prompt.data !== undefined && messages?.has(prompt.seq)) return { ...prompt, data: "" };
      return prompt.cause?.by.some(({ id }) => id === person)
        ? {
            ...prompt,
            cause: { ...prompt.cause, by: prompt.cause.by.map(nameless) },
            text: "",
            data: undefined,
          }
        : prompt;
    },
  ),
  entry(
    "post",
    { id: z.string(), text: z.string(), data, files: z.array(storedFileSchema).optional() },
    (post, { messages }) =>
      messages?.has(post.seq)
        ? { ...post, text: "", data: post.data && "", files: undefined }
        : post,
  ),
  entry(
    "transcribed",
    { message: z.number(), sender: senderSchema, text: z.string() },
    (transcript, { person, messages }) =>
      transcript.sender.id === person || messages?.has(transcript.message)
        ? { ...transcript, sender: nameless(transcript.sender), text: "" }
        : transcript,
  ),
  entry("forgotten", {}, NO_WORDS),
  entry("handled", { requests: z.array(z.number()), reason: z.string() }, NO_WORDS),
];
export type QueueEntry = EntriesOf<typeof entries>;

export const log: Logs<QueueEntry> = {
  message: ({ message: { id }, wants }) =>
    line("debug", `message recorded: wants=${wants}`, { id, wants }),
};
