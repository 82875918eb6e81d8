import type { Delivery, SendOutcome } from "@turnkeeper/core";
import {
  afterSend,
  checkSendOutcome,
  describeError,
  type Outbound,
} from "@turnkeeper/core/internal";
import type { Conversation } from "../scope.js";
import { bytesOf } from "../store/files.js";
import { describeWithout } from "../supervision/faults.js";
import { DEADLINES, supervise } from "../supervision/supervise.js";
import type { Effect } from "./effect.js";

const STORE_RETRY = 2000;
/** A smaller file does not wait for the uploads of other chats. */
const LARGE_FILE_BYTES = 5_000_000;

/** Makes one attempt. If the channel throws or hangs, the outcome is `unknown`. */
export async function attemptSend(
  conversation: Conversation,
  { file: wanted, threadGone, ...delivery }: Outbound,
): Promise<SendOutcome> {
  const { scope, address } = conversation;
  const place = threadGone ? { ...address, thread: undefined } : address;
  const began = Date.now();
  let file: Delivery["file"];
  if (wanted) {
    const data = await bytesOf(conversation, wanted).catch(describeError);
    if (typeof data === "string") return { outcome: "later", reason: data, waitMs: STORE_RETRY };
    if (!data || !scope.channel.maxFileBytes)
      return { outcome: "refused", reason: "the file is gone, or the channel takes none" };
    file = { name: wanted.name, data };
  }
  try {
    const sent = checkSendOutcome(
      await supervise("The send", DEADLINES.send, (signal) =>
        scope.channel.send({ ...delivery, file, place, signal }),
      ),
    );
    if (sent.outcome === "sent") scope.lastSentAt = Math.max(began, scope.lastSentAt ?? 0);
    return sent;
  } catch (error) {
    return { outcome: "unknown", reason: describeWithout(error, [delivery.part.text]) };
  }
}

function sendInSlot(conversation: Conversation, delivery: Outbound): Promise<SendOutcome> {
  const { file } = delivery;
  const isLarge = file && "id" in file && (file.bytes ?? 0) > LARGE_FILE_BYTES;
  if (!isLarge) return attemptSend(conversation, delivery);
  return conversation.scope.fileSlots.sending(
    async (): Promise<SendOutcome> =>
      // During the wait, another machine may have taken the conversation over.
      conversation.abandoned.aborted
        ? { outcome: "later", reason: "the worker has stopped" }
        : attemptSend(conversation, delivery),
  );
}

export const send: Effect<"send"> = async (conversation, { delivery }) => {
  const outcome = await sendInSlot(conversation, delivery);
  return (state, situation) => afterSend(state, outcome, situation);
};
