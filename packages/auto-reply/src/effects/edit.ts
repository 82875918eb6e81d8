import type { Effect } from "./effect.js";
import { attemptSend } from "./send.js";

/** An edit that fails is not retried, because the next one has newer text. */
export const edit: Effect<"edit"> = async (conversation, { post, delivery }) => {
  const { run } = conversation.active;
  const source = post === "preview" ? run?.draft : run?.tracker;
  source?.markShown();
  const sent = await attemptSend(conversation, delivery);
  if (sent.outcome === "later") source?.postpone(sent.waitMs ?? 0);
  return () => [];
};
