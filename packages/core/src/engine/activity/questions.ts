// What people asked the bot, and what became of each question.

import type { Sender } from "../../chat/message.js";
import { readRevisions } from "../export/revisions.js";
import { messageText } from "../history/lines.js";
import { pagesBack } from "../history/pages.js";
import type { Read } from "../kernel/entry.js";
import type { Entry } from "../machine.js";
import { isBlank } from "../queue/erase-message.js";
import { isFailure, isUnanswered } from "./endings.js";

interface Outcome {
  /** Why there was no answer. */
  unanswered?: string;
  /** The model's reason for handing the question to a person. */
  handover?: string;
  /** What the model searched the knowledge for in vain. */
  missedSearches?: string[];
}

export type ActivityItem =
  | ({ type: "question"; at: number; from: Sender; text: string } & Outcome)
  | { type: "failure"; at: number };

const TYPES: readonly Entry["type"][] = [
  "message",
  "handled",
  "turn-started",
  "turn-extended",
  "steered",
  "turn-ended",
  "handed-over",
  "search-missed",
];

/** The questions and the failed turns since `since`, newest first, without what has been erased. */
export async function* readActivity(
  read: Read<Entry>,
  since: number,
): AsyncGenerator<ActivityItem> {
  const revisions = await readRevisions(read);
  // Reading backwards meets a turn's end first, then its start, and then the messages that it took.
  const outcomes = new Map<number, Outcome>();
  let turn: Outcome = {};
  for await (const page of pagesBack(read, { types: TYPES })) {
    for (const entry of page.map(revisions.erase)) {
      if (entry.at < since || revisions.isExpired(entry)) return;
      switch (entry.type) {
        case "turn-ended":
          turn = isUnanswered(entry.reason) ? { unanswered: entry.reason } : {};
          if (isFailure(entry.reason)) yield { type: "failure", at: entry.at };
          break;
        case "handed-over":
          turn.handover = entry.reason;
          break;
        case "search-missed":
          turn.missedSearches = [entry.query, ...(turn.missedSearches ?? [])];
          break;
        case "turn-started":
        case "turn-extended":
        case "steered":
          for (const seq of entry.requests) outcomes.set(seq, turn);
          break;
        case "handled":
          if (isUnanswered(entry.reason))
            for (const seq of entry.requests) outcomes.set(seq, { unanswered: entry.reason });
          break;
        case "message": {
          const outcome = outcomes.get(entry.seq);
          outcomes.delete(entry.seq);
          const message = entry.wants === "answer" && (await revisions.latest(entry))?.message;
          if (!message || isBlank(message)) break;
          const text = messageText({ message });
          yield { type: "question", at: entry.at, from: message.sender, text, ...outcome };
        }
      }
    }
  }
}
