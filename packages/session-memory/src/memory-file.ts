import type { TranscriptMessage } from "@turnkeeper/core";
import { formatMessage, formatTime } from "@turnkeeper/core/internal";
import { writeOnce } from "./write-once.js";

export interface MemoryFile {
  folder: string;
  conversation: string;
  /**
   * The end of the file's name, made of letters, digits and `_`. Together with `conversation` and
   * `startedAt`, it identifies the session.
   */
  session: string;
  reason: string;
  /** An IANA zone. */
  timeZone: string;
  /** Epoch milliseconds. */
  startedAt: number;
  endedAt: number;
  /** The time in the file's name. Default: `startedAt`. */
  namedAt?: number;
  messages: readonly TranscriptMessage[];
}

const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ");

export const markOf = ({ session, startedAt }: Pick<MemoryFile, "session" | "startedAt">): string =>
  `- Session: ${session}@${startedAt}`;

/** Reads the line that `markOf` wrote. */
export function parseMark(line: string): Pick<MemoryFile, "session" | "startedAt"> | undefined {
  const [, session, startedAt] = /^- Session: (\w+)@(\d+)\s*$/.exec(line) ?? [];
  return session === undefined ? undefined : { session, startedAt: Number(startedAt) };
}

const HEADER_LINE = /^(# Session of [\d :-]+|- (Session|Conversation|Dates|Ended by): .*)?\s*$/;

/** Whether a file has neither a message nor a note of its owner's. */
export const isOnlyHeader = (content: string): boolean =>
  content.split("\n").every((line) => HEADER_LINE.test(line));

export function renderMemoryFile(file: MemoryFile): string {
  const started = formatTime(file.startedAt, file.timeZone);
  const lines = [
    `# Session of ${started}`,
    "",
    markOf(file),
    `- Conversation: ${oneLine(file.conversation)}`,
    `- Dates: ${started} to ${formatTime(file.endedAt, file.timeZone)} (${file.timeZone})`,
    `- Ended by: ${oneLine(file.reason)}`,
    "",
    ...file.messages.map(formatMessage),
  ];
  return `${lines.join("\n")}\n`;
}

/** Writes one session's Markdown file, unless it is there already. Gives its path. */
export async function writeMemoryFile(file: MemoryFile): Promise<string> {
  if (!/^\w+$/.test(file.session)) {
    throw new Error(`"${file.session}" cannot name a session. Use letters, digits and _.`);
  }
  const named = formatTime(file.namedAt ?? file.startedAt, file.timeZone);
  return writeOnce({
    folder: file.folder,
    stem: `${named.replace(" ", "-").replace(":", "")}-${file.session}`,
    tag: file.session,
    mark: markOf(file),
    content: renderMemoryFile(file),
  });
}
