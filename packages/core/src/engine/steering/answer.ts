// What a turn posted before it was steered is no answer to the message that steered it.

import type { Settlement } from "../../delivery/settle.js";
import type { Turn } from "../turn/state.js";

/** Whether the turn has posted anything since it got its latest message. */
export const hasSpoken = ({ sends, steered }: Turn): boolean =>
  sends.length > (steered?.sendsBefore ?? 0);

/** A steered turn that has been silent since is settled like a turn that has posted nothing. */
export function requireAnswer(turn: Turn, settlement: Settlement): Settlement {
  if (settlement.reason !== "sent" || hasSpoken(turn)) return settlement;
  return { action: turn.nudged ? "notice" : "nudge", reason: "no-answer" };
}
