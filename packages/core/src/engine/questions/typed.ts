// Answers that are typed or spoken instead of pressed.

import type { Attachment } from "../../chat/message.js";
import { record, type Step, wait } from "../kernel/step.js";
import { handled } from "../queue/answer.js";
import type { Request } from "../queue/state.js";
import type { NewEntry, Situation, State } from "./needs.js";
import { markPointed } from "./pointer.js";
import { mayAnswer } from "./press.js";
import type { Question } from "./state.js";

export interface TranscribeStep {
  action: "transcribe";
  /** The `seq` of the message that the voice note came with. */
  message: number;
  voice: Attachment;
}

const waitingMessage = (
  { queue }: State,
  seq: number,
): Extract<Request, { type: "message" }> | undefined =>
  queue.requests.filter((it) => it.type === "message").find((it) => it.seq === seq);

/**
 * Takes the first message that answers the question, if there is one. Words answer only a choice.
 * After an approval or a plan they could mean yes or no, so there they stay an ordinary message.
 */
export function takeTyped(
  question: Question,
  state: State,
  { now: at, policy, busy }: Situation,
): Step<NewEntry> | TranscribeStep | undefined {
  if (question.kind !== "choice") return undefined;
  for (const { seq, sender: by, voice } of question.typed) {
    const request = waitingMessage(state, seq);
    if (!request || !mayAnswer(by, question, state, policy)) continue;
    if (voice)
      return busy.has("transcribe") ? wait() : { action: "transcribe", message: seq, voice };
    return record<NewEntry>(handled([request], "answer", at), {
      type: "pressed",
      at,
      approval: question.id,
      allow: true,
      by,
      typed: seq,
    });
  }
  return undefined;
}

/** Records a voice note's transcript. Without one, the question stays open and the chat is told. */
export function afterTranscribing(
  state: State,
  message: number,
  text: string | undefined,
  { now: at, policy }: Situation,
): NewEntry[] {
  const request = waitingMessage(state, message);
  // The message was deleted meanwhile, or has had a turn of its own.
  if (!request) return [];
  if (text?.trim()) return [{ type: "transcribed", at, message, sender: request.sender, text }];
  const notice = policy.notices.voiceUnheard;
  return [
    { type: "voice-unheard", at, message },
    ...markPointed(state, at),
    { type: "reply", at, source: "notice", text: notice, key: `${request.id}#unheard` },
  ];
}
