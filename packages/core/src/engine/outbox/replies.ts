import type { EntryOf } from "../machine.js";
import type { Turn } from "../turn/state.js";
import type { OutFile, StoredFile } from "./entries.js";

type Reply = Omit<EntryOf<"reply">, "seq">;

/** Whether it is the assistant's own words, which history and memory keep. */
export const isSpeech = ({ source }: Pick<Reply, "source">): boolean =>
  source === "tool" || source === "text" || source === "post";

/** A reply's key is derived from the inbound id, so that a restart derives the same one. */
export function turnReply(turn: Turn, source: Reply["source"], text: string, now: number): Reply {
  const key = `${turn.inboundId}#${turn.replies}`;
  return { type: "reply", at: now, source, text, key, turn: turn.id, replyTo: turn.replyTo };
}

/** Whether it only shows that work goes on, and so must never hold up or double anything. */
export const isTemporary = ({ source }: Pick<Reply, "source">): boolean =>
  source === "preview" || source === "status";

/** With one message or post. Each is a reply of its own. */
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

export function postReplies(
  id: string,
  { text, files = [] }: { text: string; files?: StoredFile[] | undefined },
  at: number,
): Reply[] {
  const contents = [
    ...(text.trim() ? [{ text }] : []),
    ...files.map((file) => ({ text: label(file), file })),
  ];
  return contents.map((it, index) => ({
    type: "reply",
    at,
    source: "post",
    key: `${id}#${index}`,
    ...it,
  }));
}
