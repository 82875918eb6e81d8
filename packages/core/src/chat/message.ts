import * as z from "zod";

export const senderSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** The ids of the person's roles. All are journalled, since a list may name one later. */
  roles: z.array(z.string()).optional(),
});
export type Sender = z.infer<typeof senderSchema>;

export const attachmentSchema = z.object({
  /** `file` is anything with bytes to fetch. `other` has none: a poll, a location, a contact. */
  kind: z.enum(["image", "voice", "file", "other"]),
  /** A file name, or else what it is, such as `sticker`. */
  name: z.string(),
  mimeType: z.string().optional(),
  bytes: z.number().optional(),
  /** What the channel needs to download it later. It is journalled, so it never holds a token. */
  ref: z.string().optional(),
  /** What a person reads in one that has no bytes: a place's address, a poll, an embed. */
  text: z.string().optional(),
});
export type Attachment = z.infer<typeof attachmentSchema>;

export const messageSchema = z.object({
  /** Unique within the conversation, and the same when the platform delivers the message again. */
  id: z.string(),
  sender: senderSchema,
  /** As typed, with its formatting as Markdown and a mention of the bot written `@handle`. */
  text: z.string(),
  /** Epoch milliseconds, by the platform's clock. */
  sentAt: z.number(),
  direct: z.boolean(),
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
  /** Shared by the items of one album, which arrive one by one. */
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
  /** It mentions the bot, replies to it, or is one of its slash commands. */
  callsBot: boolean;
  /** Another bot or a webhook wrote it. An anonymous admin is a person. */
  fromBot: boolean;
  /** It was not said just now, but people see it above the talk, as a thread's first message. */
  background?: boolean | undefined;
  /** The roles of the people whom the message quotes, or names as a command's argument, by id. */
  rolesOf?: Readonly<Record<string, readonly string[]>> | undefined;
}
