import * as z from "zod";

export const senderSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** The ids of the person's roles. All are journalled, since an access list may name one later. */
  roles: z.array(z.string()).optional(),
});
export type Sender = z.infer<typeof senderSchema>;

export const attachmentSchema = z.object({
  /** `file` is anything with bytes to fetch. `other` has none: a poll, a location, a contact. */
  kind: z.enum(["image", "voice", "file", "other"]),
  /** The file's name, or else the kind of content, such as `sticker`. */
  name: z.string(),
  mimeType: z.string().optional(),
  bytes: z.number().optional(),
  /** What the channel needs to download the file. This is journalled, so it never holds a token. */
  ref: z.string().optional(),
  /** The readable content of an attachment without bytes, such as a venue's address or a poll. */
  text: z.string().optional(),
});
export type Attachment = z.infer<typeof attachmentSchema>;

export const messageSchema = z.object({
  /** Unique within the conversation, and the same when the platform delivers the message again. */
  id: z.string(),
  sender: senderSchema,
  /**
   * The text as typed, with its formatting as Markdown and a mention of the bot written `@handle`.
   */
  text: z.string(),
  /** Epoch milliseconds, by the platform's clock. */
  sentAt: z.number(),
  direct: z.boolean(),
  /** The name of the group or channel, for the operator's reports. In a thread it is the parent's. */
  chatName: z.string().optional(),
  quote: z
    .object({
      /** The ids of the quoted message and of its author. */
      id: z.string().optional(),
      sender: z.string().optional(),
      name: z.string(),
      text: z.string(),
      attachments: z.array(attachmentSchema).optional(),
    })
    .optional(),
  attachments: z.array(attachmentSchema).optional(),
  /** The text is so long that the platform may have cut a paste here, with the rest to follow. */
  mayBeCut: z.boolean().optional(),
  /**
   * The message is for the bot only by its place, such as a thread that the bot opened. It neither
   * mentions the bot nor replies to it, so it may be meant for somebody else.
   */
  implicit: z.boolean().optional(),
  /** An id that the items of one album share, since they arrive as separate messages. */
  album: z.string().optional(),
  /**
   * The text and attachments are not the sender's own. `author` is the original author's name, and
   * `authorId` is that author's user id. Each is absent where the platform hides it.
   */
  forward: z.object({ author: z.string().optional(), authorId: z.string().optional() }).optional(),
});
export type Message = z.infer<typeof messageSchema>;

/** A message with the facts from which `admit` decides what becomes of it. */
export interface InboundMessage extends Message {
  /** The message mentions the bot, replies to the bot, or is one of the bot's slash commands. */
  callsBot: boolean;
  /** Another bot or a webhook wrote the message. An anonymous admin counts as a person. */
  fromBot: boolean;
  /**
   * The message is an older one that people see above the talk, such as a thread's first message.
   */
  background?: boolean | undefined;
  /** The roles of the people whom the message quotes, or names as a command's argument, by id. */
  rolesOf?: Readonly<Record<string, readonly string[]>> | undefined;
}
