import {
  type Asking,
  ask,
  type Entry,
  holdCall,
  type NewEntry,
  respond,
  type Situation,
  type State,
  withoutMention,
} from "@turnkeeper/core/internal";
import { digest } from "../../digest.js";
import type { Conversation } from "../../scope.js";
import { withoutSecrets } from "./secrets.js";

/** The questions that one run waits for. */
export interface Questions {
  /**
   * Resolves once the question is journalled, and the event's `respond` gets the answer later.
   * `start` gives the start of the call that is asked about, so that no crash comes between the two.
   */
  put(event: Asking, start?: (state: State, situation: Situation) => NewEntry): Promise<void>;
  /** Passes the answer on, and returns true, if the entry settles one of these questions. */
  settle(entry: Entry, before: State): boolean;
  /** Tells the run that none of its questions will be answered. */
  giveUp(): void;
}

export function createQuestions({ scope, commit }: Conversation, stop: AbortSignal): Questions {
  const waiting = new Map<string, Asking>();
  return {
    async put(event, start): Promise<void> {
      if (stop.aborted) return respond(event, undefined);
      const shown = event.type === "permission" ? withoutSecrets(scope, event) : event;
      await commit((state, situation) => {
        const { id, entries } = ask(state, event, situation, digest, shown);
        waiting.set(id, event);
        const started = start ? [start(state, situation)] : [];
        return { entries: [...started, ...holdCall(event, id, situation.now), ...entries] };
      });
    },
    settle(entry, before): boolean {
      const event = entry.type === "approval-settled" && waiting.get(entry.approval);
      if (!event) return false;
      waiting.delete(entry.approval);
      const { answer } = before.questions.find((it) => it.id === entry.approval) ?? {};
      const text = answer?.text && withoutMention(answer.text, scope.bot.handle);
      respond(event, answer && { ...answer, text }, entry.reason);
      return true;
    },
    giveUp(): void {
      for (const event of waiting.values()) respond(event, undefined);
      waiting.clear();
    },
  };
}
