import type { EntryOf } from "../machine.js";
import type { Turn } from "../turn/state.js";

type Reply = Omit<EntryOf<"reply">, "seq">;

/** Whether it is the assistant's own words, which history and memory keep. */
export const isSpeech = ({ source }: Pick<Reply, "source">): boolean =>
  source === "tool" || source === "text" || source === "post";

/** A reply's key is derived from the inbound id, so that a restart derives the same one. */
export function turnReply(turn: Turn, source: Reply["source"], text: string, now: number): Reply {
  const key = `${turn.inboundId}#${turn.replies}`;
  return { type: "reply", at: now, source, text, key, turn: turn.id, replyTo: turn.replyTo };
}
