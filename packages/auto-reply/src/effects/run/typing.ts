import { DEADLINES, supervise } from "../../calls/supervise.js";
import type { Conversation } from "../../scope.js";

const TYPING_EVERY = 4000;

/** Shows typing while `isWanted`. Never awaited, and never a fault: it is only a courtesy. */
export function showTyping({ scope, address }: Conversation, isWanted: () => boolean): () => void {
  function show(): void {
    if (!isWanted()) return;
    const typing = (signal: AbortSignal): Promise<void> => scope.channel.typing(address, signal);
    supervise("Typing", DEADLINES.typing, typing).catch(() => {});
  }
  // After the runner has its input, so that the two overlap.
  const first = setImmediate(show);
  const later = setInterval(show, TYPING_EVERY);
  return () => {
    clearImmediate(first);
    clearInterval(later);
  };
}
