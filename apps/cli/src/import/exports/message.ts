/** A message of a chat app's export, whichever app wrote it. */
export interface ExportedMessage {
  platform: "telegram" | "discord";
  /** The author's id, as the platform gives it to a bot. */
  authorId: string | undefined;
  author: string | undefined;
  fromBot?: boolean | undefined;
  text: string;
  /** The names of its files. */
  files: string[];
  /** Epoch milliseconds. */
  at: number;
  forward?: { author?: string | undefined; authorId?: string | undefined } | undefined;
}

/** A `service` row is the app's own notice, such as that somebody has joined. */
export type ParsedRow = ExportedMessage | "service" | "unreadable";
