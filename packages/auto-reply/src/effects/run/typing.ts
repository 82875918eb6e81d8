import type { Conversation } from "../../scope.js";
import { DEADLINES, supervise } from "../../supervision/supervise.js";

const TYPING_EVERY = 4000;

/** Shows typing while `isWanted`. Nothing waits for the indicator, and its failures are ignored. */
export function showTyping({ scope, address }: Conversation, isWanted: () => boolean): () => void {
  function show(): void {
    if (!isWanted()) return;
    const typing = (signal: AbortSignal): Promise<void> => scope.channel.typing(address, signal);
    supervise("Typing", DEADLINES.typing, typing).catch(() => {});
  }
  // The first call is deferred, so that it does not delay the start of the run.
  const first = setImmediate(show);
  const later = setInterval(show, TYPING_EVERY);
  return () => {
    clearImmediate(first);
    clearInterval(later);
  };
}
