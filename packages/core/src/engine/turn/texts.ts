// Models write before their tool calls, and in automatic mode all of that text is posted.

import { type FinishedTurn, isAlreadySent } from "../../delivery/settle.js";
import { visibleText, withoutSpacing } from "../../delivery/visible.js";
import { turnReply } from "../outbox/replies.js";
import type { NewEntry, State } from "./needs.js";
import { openTurn, type Turn } from "./state.js";

const postsText = ({ kind, mode }: Turn): boolean =>
  kind === "user_request" && mode === "automatic";

const joined = (texts: readonly string[]): string =>
  texts.map(visibleText).filter(Boolean).join("\n\n");

/** The model calls `tool`. Gives what to post of the text before that, and what is still unposted. */
export function beforeToolCall(
  state: State,
  unposted: readonly string[],
  tool: string | undefined,
  now: number,
): { entries: NewEntry[]; unposted: string[] } {
  const turn = openTurn(state);
  if (!postsText(turn)) return { entries: [], unposted: tool === "message" ? [] : [...unposted] };
  const text = joined(unposted);
  const isNew = text !== "" && state.phase !== "answered" && !isAlreadySent(text, turn.sends);
  return { entries: isNew ? [turnReply(turn, "text", text, now)] : [], unposted: [] };
}

/** The text to settle a turn with. If a runner reports no tool calls, earlier text is still unposted. */
export function closingTexts(
  turn: Turn,
  unposted: readonly string[],
  finalText: string,
): Pick<FinishedTurn, "finalText" | "lastText"> {
  if (!postsText(turn)) return { finalText, lastText: unposted.at(-1) };
  const last = withoutSpacing(finalText);
  const earlier = joined(unposted.filter((text) => !last.includes(withoutSpacing(text))));
  if (last === "" && turn.sends.length === 0) return { finalText, lastText: earlier };
  return { finalText: earlier === "" ? finalText : joined([earlier, finalText]) };
}
