import type { Settlement } from "../../delivery/settle.js";
import type { Failure } from "../../ports/run-outcome.js";
import type { OutboxEntry } from "../outbox/entries.js";
import { turnReply } from "../outbox/replies.js";
import type { TurnEntry } from "./entries.js";
import type { State } from "./needs.js";
import { openTurn } from "./state.js";

interface Ending {
  reason:
    | Settlement["reason"]
    | Failure
    | "stopped"
    | "deleted"
    | "restored"
    | "not-allowed"
    | "withheld"
    | "silent"
    | "muted"
    | "worktree-elsewhere"
    | "budget"
    | "attempts"
    | "compacted"
    | "nothing-to-compact";
  notice?: string | undefined;
  /** Sending the turn's messages again would fail again. */
  excludesMessages?: true | undefined;
}

/**
 * Every turn ends here. A room event gets no notice, nor does a turn that has given its final
 * answer, except that `/stop` is always confirmed.
 */
export function endTurn(
  state: Pick<State, "turn" | "phase">,
  ending: Ending,
  at: number,
): (TurnEntry | OutboxEntry)[] {
  const { reason, notice, excludesMessages } = ending;
  const turn = openTurn(state);
  const answered = state.phase === "answered";
  const shunned = answered ? undefined : excludesMessages;
  const ended: TurnEntry = { type: "turn-ended", at, reason, shunned };
  const owesNotice = reason === "stopped" || (turn.kind !== "room_event" && !answered);
  if (!notice || !owesNotice) return [ended];
  return [turnReply(turn, "notice", notice, at), ended];
}
