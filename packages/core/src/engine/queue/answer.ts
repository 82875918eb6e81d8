import type { CommandCall } from "../kernel/command.js";
import type { RecordStep } from "../kernel/step.js";
import type { OutboxEntry } from "../outbox/entries.js";
import type { QueueEntry } from "./entries.js";

/** Takes requests off the queue without a turn. For a command, the reason is the command's name. */
export const handled = (
  requests: readonly { seq: number }[],
  reason: string,
  at: number,
): QueueEntry => ({ type: "handled", at, requests: requests.map(({ seq }) => seq), reason });

/** Takes a request off the queue, and answers it with a notice. */
export function answerRequest(
  request: { seq: number; id: string },
  reason: string,
  text: string,
  at: number,
): (QueueEntry | OutboxEntry)[] {
  return [
    handled([request], reason, at),
    { type: "reply", at, source: "notice", text, key: `${request.id}#0` },
  ];
}

/** Records what a command did, and answers the command with a notice. */
export function answer<E = never>(
  { request, situation }: CommandCall<unknown, { now: number }>,
  text: string,
  ...done: NoInfer<E>[]
): RecordStep<E | QueueEntry | OutboxEntry> {
  const answered = answerRequest(request, request.command.name, text, situation.now);
  return { action: "record", entries: [...done, ...answered] };
}
