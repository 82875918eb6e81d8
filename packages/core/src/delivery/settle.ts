import type { DeliveryMode } from "../chat/settings.js";
import type { InboundEventKind } from "./directive.js";
import { visibleText, withoutSpacing } from "./visible.js";

/** A turn at the moment when the model stops. */
export interface FinishedTurn {
  inboundEventKind: InboundEventKind;
  sourceReplyDeliveryMode: DeliveryMode;
  /** All of the turn's `message` calls, including any from before a nudge or a crash. */
  sends: readonly { text: string; final?: boolean | undefined }[];
  /** The text of the model's last message. */
  finalText: string;
  /** The last text that the model wrote after its last send, and after the nudge if there was one. */
  lastText?: string | undefined;
  /** True if the model has already been reminded, once, that the chat has had no answer. */
  nudged?: boolean | undefined;
  /** Whether a tool-only turn may post plain text that was written after the nudge. Default: yes. */
  postPlainText?: boolean | undefined;
}

export type Settlement =
  | { action: "done"; reason: "final-send" | "sent" | "room-event" }
  | { action: "post"; reason: "final-text" | "last-text" | "text-after-nudge"; text: string }
  | { action: "nudge"; reason: "private-final" | "no-answer" }
  | { action: "notice"; reason: "no-answer" };

/** Whether `text` is one of the sends, or all of them together, whatever its spacing. */
export function isAlreadySent(text: string, sent: readonly string[]): boolean {
  const said = sent.map(withoutSpacing);
  const words = withoutSpacing(text);
  return said.includes(words) || said.join("") === words;
}

/** Decides what the chat still needs. `docs/guarantees.md` has this as a table. */
export function settleTurn(turn: FinishedTurn): Settlement {
  const sent = turn.sends.map(({ text }) => visibleText(text)).filter((text) => text !== "");
  const anySent = sent.length > 0;
  if (anySent && turn.sends.some(({ final }) => final))
    return { action: "done", reason: "final-send" };
  if (turn.inboundEventKind === "room_event") return { action: "done", reason: "room-event" };

  const automatic = turn.sourceReplyDeliveryMode === "automatic";
  const fallsBack = turn.finalText.trim() === "" && !(automatic && anySent);
  const text = visibleText(fallsBack ? (turn.lastText ?? "") : turn.finalText);
  if (text !== "" && !isAlreadySent(text, sent)) {
    if (automatic) return { action: "post", reason: fallsBack ? "last-text" : "final-text", text };
    if (!turn.nudged) return { action: "nudge", reason: "private-final" };
    if (turn.postPlainText ?? true) return { action: "post", reason: "text-after-nudge", text };
  }
  if (anySent) return { action: "done", reason: "sent" };
  return { action: turn.nudged ? "notice" : "nudge", reason: "no-answer" };
}
