import type { SendOutcome } from "@turnkeeper/core";
import { afterRemoval, checkSendOutcome, describeError } from "@turnkeeper/core/internal";
import type { Conversation } from "../scope.js";
import { DEADLINES, supervise } from "../supervision/supervise.js";
import type { Effect } from "./effect.js";

function removePost({ scope, address }: Conversation, id: string): Promise<SendOutcome> {
  const gone = { outcome: "refused", reason: "the channel removes nothing" } as const;
  return supervise(
    "The removal",
    DEADLINES.typing,
    (signal) => scope.channel.remove?.(address, id, signal) ?? gone,
  )
    .then(checkSendOutcome)
    .catch((error: unknown) => ({ outcome: "unknown", reason: describeError(error) }));
}

export const removeStatus: Effect<"remove-status"> = async (conversation, { id }) => {
  const outcome = await removePost(conversation, id);
  return (state, { now }) => [afterRemoval(state, id, outcome, now)];
};
