import * as z from "zod";
import type { Answer, Failure } from "../client.js";

export const sentSchema = z.object({ message_id: z.number() });
export type Sent = Answer<z.infer<typeof sentSchema>>;

/** A closed topic counts as gone, because the bot cannot post there either. */
export const isTopicGone = ({ reason }: Failure): boolean =>
  /thread not found|TOPIC_(DELETED|CLOSED|ID_INVALID)/.test(reason);

/** Whether Telegram may take the same words or bytes in a plainer form. Its 400s have no codes. */
export const mayBeBadContent = (failure: Failure): boolean =>
  failure.code === 400 && !failure.migratedTo && !isTopicGone(failure);
