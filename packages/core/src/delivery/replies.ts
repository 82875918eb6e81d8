import type { EntryOf, NewEntry } from "../journal/entries.js";
import type { Request, Turn } from "../journal/state.js";
import type { Policy } from "../policy.js";
import { type Notice, wordNotice } from "./notices.js";

export interface Moment {
  now: number;
  policy: Policy;
}

type Reply = Omit<EntryOf<"reply">, "seq">;

/** A reply's key is derived from the inbound id, so that a restart derives the same one. */
export function turnReply(turn: Turn, source: Reply["source"], text: string, now: number): Reply {
  const key = `${turn.inboundId}#${turn.replies}`;
  return { type: "reply", at: now, source, text, key, turn: turn.id, replyTo: turn.replyTo };
}

export function turnNotice(turn: Turn, notice: Notice, { now, policy }: Moment): NewEntry {
  return turnReply(turn, "notice", wordNotice(notice, policy.notices), now);
}

/** Takes a request off the queue, and answers it with a notice. */
export function answerRequest(
  request: Request,
  reason: string,
  notice: Notice,
  { now, policy }: Moment,
): NewEntry[] {
  const text = wordNotice(notice, policy.notices);
  return [
    { type: "handled", at: now, requests: [request.seq], reason },
    { type: "reply", at: now, source: "notice", text, key: `${request.id}#0` },
  ];
}
