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
  /** A handover that no question led to. `from` and `text` tell what began its turn. */
  | { type: "handover"; at: number; from: string; text: string; reason: string }
  | { type: "failure"; at: number };

const TYPES: readonly Entry["type"][] = [
  "message",
  "prompt",
  "handled",
  "turn-started",
  "turn-extended",
  "steered",
  "turn-ended",
  "handed-over",
  "search-missed",
];

function originOf({ cause }: Extract<Entry, { type: "prompt" }>): string {
  if (cause?.background) return "Background work";
  return cause?.schedule === undefined ? "A trigger" : "A schedule";
}

/** The questions, handovers and failed turns since `since`, newest first, without what has been erased. */
export async function* readActivity(
  read: Read<Entry>,
  since: number,
): AsyncGenerator<ActivityItem> {
  const revisions = await readRevisions(read);
  // Reading backwards meets a turn's end first, then its start, and then the messages that it took.
  const outcomes = new Map<number, Outcome>();
  let turn: Outcome = {};
  /** One turn can take many room events, and only the latest stands for its handover. */
  const listed = new WeakSet<Outcome>();

  function* handoverOf({ seq, at }: Entry, from: string, text: string): Generator<ActivityItem> {
    const outcome = outcomes.get(seq);
    if (outcome?.handover === undefined || listed.has(outcome)) return;
    listed.add(outcome);
    yield { type: "handover", at, from, text, reason: outcome.handover };
  }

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
        case "prompt":
          // An erasure leaves a prompt without text.
          if (entry.text !== "") yield* handoverOf(entry, originOf(entry), entry.text);
          break;
        case "message": {
          const message = entry.wants !== "context" && (await revisions.latest(entry))?.message;
          if (!message || isBlank(message)) break;
          const [from, text] = [message.sender, messageText({ message })];
          if (entry.wants === "room_event") yield* handoverOf(entry, from.name, text);
          else yield { type: "question", at: entry.at, from, text, ...outcomes.get(entry.seq) };
        }
      }
      outcomes.delete(entry.seq);
    }
  }
}
