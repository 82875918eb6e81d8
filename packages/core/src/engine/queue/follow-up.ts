// People often say one thing in several messages. These rules tell which messages belong together.

import * as z from "zod";
import type { Message } from "../../chat/message.js";
import { SECOND } from "../../time.js";

/** Messages that are sent within this time of each other may belong together. */
const CLOSE = 3 * SECOND;

export const pieceSchema = z.object({
  sender: z.string(),
  sentAt: z.number(),
  /** More usually follows such a message: a cut paste, a forward, or a file with no words. */
  partial: z.boolean(),
});
export type Piece = z.infer<typeof pieceSchema>;

export function pieceOf(message: Message): Piece {
  const { sender, sentAt, text, mayBeCut = false, forward, album, attachments = [] } = message;
  const wordless = text.trim() === "" && attachments.every(({ kind }) => kind !== "voice");
  const partial = wordless || mayBeCut || forward !== undefined || album !== undefined;
  return { sender: sender.id, sentAt, partial };
}

export const isClose = (earlier: Piece, later: Piece): boolean =>
  Math.abs(later.sentAt - earlier.sentAt) <= CLOSE;

export const continues = (earlier: Piece, later: Piece): boolean =>
  earlier.sender === later.sender && isClose(earlier, later) && (earlier.partial || later.partial);
