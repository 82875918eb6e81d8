import { codeBlock } from "../../text/quote.js";
import type { StoredFile } from "../kernel/stored-file.js";
import type { Turn } from "../turn/state.js";
import type { OutboxEntry, OutFile } from "./entries.js";

type Reply = Extract<OutboxEntry, { type: "reply" }>;

/** A reply's key is derived from the inbound id, so that a restart derives the same one. */
export function turnReply(turn: Turn, source: Reply["source"], text: string, now: number): Reply {
  const key = `${turn.inboundId}#${turn.replies}`;
  return { type: "reply", at: now, source, text, key, turn: turn.id, replyTo: turn.replyTo };
}

/** The most files that one message or post may have. Each file is a reply of its own. */
export const MOST_FILES = 10;

const label = ({ name }: OutFile): string => `[file: ${name}]`;

export const turnFile = (
  turn: Turn,
  source: Reply["source"],
  file: OutFile,
  now: number,
): Reply => ({
  ...turnReply(turn, source, label(file), now),
  file,
});

/** The replies for those of a tool's files that the turn has not sent yet. */
export const newFileReplies = (turn: Turn, files: readonly StoredFile[], now: number): Reply[] =>
  files
    .filter(({ digest }) => !turn.files.includes(digest))
    .map((file, index) => turnFile({ ...turn, replies: turn.replies + index }, "tool", file, now));

const DATA_SUFFIX = "#data";

export const dataKey = (id: string): string => `${id}${DATA_SUFFIX}`;

export const isData = ({ key }: { key: string }): boolean => key.endsWith(DATA_SUFFIX);

/** Text from outside is shown as a notice, so that history does not take it for the bot's own words. */
export const dataReply = (id: string, data: string, at: number): Reply => ({
  type: "reply",
  at,
  source: "notice",
  key: dataKey(id),
  text: codeBlock(data, ""),
});

interface Post {
  text: string;
  data?: string | undefined;
  files?: StoredFile[] | undefined;
}

export function postReplies(id: string, { text, data, files = [] }: Post, at: number): Reply[] {
  const contents = [
    ...(text.trim() ? [{ text }] : []),
    ...files.map((file) => ({ text: label(file), file })),
  ];
  const replies = contents.map(
    (it, index): Reply => ({
      type: "reply",
      at,
      source: "post",
      key: `${id}#${index}`,
      ...it,
    }),
  );
  return data === undefined ? replies : [...replies, dataReply(id, data, at)];
}
