import { listOf, maybe } from "@turnkeeper/channel-kit";
import * as z from "zod";
import { isTs } from "./ids.js";

const text = maybe(z.string());
export const tsSchema = z.string().refine(isTs);

const fileSchema = z.object({
  id: z.string(),
  name: text,
  mimetype: text,
  size: maybe(z.number()),
  url_private: text,
  /** `tombstone` marks a deleted file, and `external` one that lies on another service. */
  mode: text,
});
export type File = z.infer<typeof fileSchema>;

/** Slack's "attachments" are cards under a message: an app's, a link's preview, a shared message. */
const cardSchema = z.object({
  pretext: text,
  title: text,
  text,
  fallback: text,
  from_url: text,
  is_msg_unfurl: maybe(z.boolean()),
  author_id: text,
  author_name: text,
});
export type Card = z.infer<typeof cardSchema>;

export const messageSchema = z.object({
  ts: tsSchema,
  subtype: text,
  text: z.string().catch(""),
  user: text,
  bot_id: text,
  username: text,
  client_msg_id: text,
  thread_ts: maybe(tsSchema),
  reply_count: maybe(z.number()),
  latest_reply: maybe(tsSchema),
  edited: maybe(z.object({ ts: tsSchema })),
  files: listOf(fileSchema).catch([]),
  attachments: listOf(cardSchema).catch([]),
  blocks: z.array(z.looseObject({ type: z.string() })).catch([]),
  metadata: maybe(z.object({ event_payload: z.object({ key: z.string() }) })),
});
export type Message = z.infer<typeof messageSchema>;

/** The thread that a message is a reply in. A thread's root has a `thread_ts` too, which is its own. */
export const threadOf = ({ ts, thread_ts }: Message): string | undefined =>
  thread_ts === ts ? undefined : thread_ts;

/** Slack keeps this placeholder for a deleted message that has replies. */
export const isTombstone = ({ subtype }: Message): boolean => subtype === "tombstone";

export const pageSchema = z.object({
  messages: z.array(messageSchema),
  response_metadata: z.object({ next_cursor: text }),
});

export const identitySchema = z.object({
  user_id: z.string(),
  user: z.string(),
  bot_id: text,
  response_metadata: z.object({ scopes: maybe(z.array(z.string())) }),
});
export type Identity = z.infer<typeof identitySchema>;

export const userSchema = z.object({
  user: z.object({
    name: text,
    deleted: maybe(z.boolean()),
    is_bot: maybe(z.boolean()),
    profile: maybe(z.object({ display_name: text, real_name: text })),
  }),
});

export const channelSchema = z.object({
  channel: z.object({
    id: z.string(),
    name: text,
    /** The person of a direct chat. */
    user: text,
    is_member: maybe(z.boolean()),
    is_archived: maybe(z.boolean()),
  }),
});

export const fileInfoSchema = z.object({ file: fileSchema });
export const ignoredAnswer = z.unknown();
