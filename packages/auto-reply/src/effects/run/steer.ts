import type { InputBlock } from "@turnkeeper/core";
import { chooseSteering, composeSteering, steeringGap } from "@turnkeeper/core/internal";
import type { Conversation } from "../../scope.js";
import { readMessages } from "./input.js";
import { oldLines } from "./old-talk.js";

/** Journals the waiting messages that join the running turn, and gives them as the model's input. */
export async function steer(
  conversation: Conversation,
  stop: AbortSignal,
): Promise<InputBlock[] | undefined> {
  const { journal, commit } = conversation;
  if (journal.state.queue.requests.length === 0) return undefined;
  const { steered } = await commit((state, situation) => {
    const entry = chooseSteering(state, situation);
    return { steered: entry, entries: entry ? [entry] : [] };
  });
  if (!steered) return undefined;
  const { policy } = conversation.situation();
  const gap = steeringGap(journal.state, steered, policy);
  const { catchUp, files, skills } = await readMessages(conversation, gap, 0, stop);
  // The messages were deleted in the same moment.
  if (catchUp.current.length === 0) return undefined;
  const recalled = await oldLines(conversation, catchUp, stop);
  return composeSteering(
    { lines: catchUp.current, files, timeZone: policy.timeZone },
    skills,
    recalled,
  );
}
