import { SECOND } from "../../time.js";
import type { Moment } from "../kernel/environment.js";
import { continues } from "../queue/follow-up.js";
import { nextRequest } from "../queue/requests.js";
import type { RequestOf } from "../queue/state.js";
import type * as session from "../session/needs.js";
import { firstLateMessage } from "../session/pauses.js";
import type { Situation, State } from "./needs.js";
import type { Turn } from "./state.js";

/** A paste or an album has no end marker, so it is complete when nothing has come for this long. */
const QUIET = SECOND;
export const MOST_MERGED = 100;

/** Messages that belong in one turn. More such messages are expected before `until`. */
export interface Batch {
  messages: RequestOf<"message">[];
  until: number;
}

export function batchOf(messages: RequestOf<"message">[]): Batch {
  // Words that follow a picture or a paste complete it. An album's items may still come later.
  const open = [messages.at(-1), messages.findLast(({ album }) => album !== undefined)];
  return {
    messages,
    until: Math.max(...open.map((it) => (it?.piece.partial ? it.at + QUIET : 0))),
  };
}

function leadingMessages(state: Pick<State, "queue">, most: number, before = Infinity): Batch {
  const messages: RequestOf<"message">[] = [];
  for (const request of state.queue.requests) {
    if (request.type !== "message" || messages.length >= most || request.seq >= before) break;
    messages.push(request);
  }
  return batchOf(messages);
}

/** The messages that make the next turn. */
export function nextBatch(
  state: session.State,
  situation: Moment<session.Policy> & Pick<Situation, "draining">,
): Batch {
  const most = nextRequest(state, situation) ? MOST_MERGED : 0;
  return leadingMessages(state, most, firstLateMessage(state, situation)?.seq);
}

/** The waiting messages that continue an open turn's request, while the turn has posted nothing. */
export function followUps(state: State, turn: Turn): Batch {
  const { piece, kind, replies, nudged } = turn;
  const batch = leadingMessages(state, MOST_MERGED - turn.requests.length);
  const joins =
    piece &&
    replies === 0 &&
    !nudged &&
    batch.messages.some((it) => continues(piece, it.piece)) &&
    (kind === "user_request" || !batch.messages.some(({ addressed }) => addressed));
  return joins ? batch : { messages: [], until: 0 };
}
