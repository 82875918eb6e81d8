import type { Settlement } from "../../delivery/settle.js";
import type { Failure } from "../../ports/runner.js";
import type { NewEntry, State } from "../machine.js";
import { type Notice, wordNotice } from "../notices.js";
import { turnReply } from "../outbox/replies.js";
import type { Moment } from "../step.js";
import { openTurn } from "./state.js";

interface Ending {
  reason:
    | Settlement["reason"]
    | Failure
    | "stopped"
    | "deleted"
    | "withheld"
    | "silent"
    | "budget"
    | "attempts"
    | "compacted"
    | "nothing-to-compact";
  notice?: Notice;
  /** Sending the turn's messages again would fail again. */
  excludesMessages?: true | undefined;
}

/**
 * The one way in which a turn ends. A room event owes nobody a notice, nor does a turn that gave its
 * final answer, except that `/stop` is always confirmed.
 */
export function endTurn(state: State, ending: Ending, { now: at, policy }: Moment): NewEntry[] {
  const { reason, notice, excludesMessages } = ending;
  const turn = openTurn(state);
  const answered = state.phase === "answered";
  const shunned = answered ? undefined : excludesMessages;
  const ended: NewEntry = { type: "turn-ended", at, reason, shunned };
  const owesNotice = reason === "stopped" || (turn.kind !== "room_event" && !answered);
  if (!notice || !owesNotice) return [ended];
  return [turnReply(turn, "notice", wordNotice(notice, policy), at), ended];
}
