import { afterClosing } from "@turnkeeper/core/internal";
import type { Effect } from "./effect.js";
import { attemptSend } from "./send.js";

export const closeQuestion: Effect<"close-question"> = async (
  conversation,
  { question, delivery },
) => {
  const outcome = await attemptSend(conversation, delivery);
  return (state, { now }) => [afterClosing(state, question, outcome, now)];
};
