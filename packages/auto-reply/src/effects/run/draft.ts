import { editInterval, type Situation, visibleDraft } from "@turnkeeper/core/internal";
import { pause } from "@turnkeeper/waiting";
import type { Conversation } from "../../scope.js";
import { screen } from "../../worker/screen.js";

/** The unfinished text of one run, on its way to the preview. */
export interface Draft {
  write(text: string): void;
  /** The text, if the preview does not show it yet. */
  pending(): Situation["draft"];
  markShown(): void;
  postpone(ms: number): void;
  close(): void;
}

export function createDraft(conversation: Conversation, wake: () => void): Draft {
  const interval = (): number => editInterval(conversation.situation());
  let written = "";
  let ready = "";
  let shown = "";
  let notBefore = 0;
  let screening: AbortController | undefined;

  /** Calls `beforeSend` on the draft: one call at a time, and no faster than the preview changes. */
  async function screenAll(): Promise<void> {
    screening = new AbortController();
    const over = screening.signal;
    for (let screened = ""; screened !== written && !over.aborted; await pause(interval(), over)) {
      screened = written;
      ready = (screened && (await screen(conversation, screened))) ?? "";
      wake();
    }
    screening = undefined;
  }

  return {
    write(text: string): void {
      const visible = visibleDraft(text);
      if (conversation.scope.beforeSend) {
        // The last word may be unfinished, and half a word would get past a filter for the whole word.
        written = visible.slice(
          0,
          Math.max(0, visible.lastIndexOf(" "), visible.lastIndexOf("\n")),
        );
        if (!screening) screenAll().catch(() => {});
      } else {
        ready = visible;
        wake();
      }
    },
    pending: () => (ready !== "" && ready !== shown ? { text: ready, notBefore } : undefined),
    markShown(): void {
      shown = ready;
      notBefore = Date.now() + interval();
    },
    postpone(ms: number): void {
      notBefore += ms;
    },
    close: () => screening?.abort(),
  };
}
