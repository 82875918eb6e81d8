import { FLOOD_WINDOW } from "../chat/flood.js";
import { answerRequest } from "../delivery/replies.js";
import type { RequestOf, State } from "../journal/state.js";
import { record, type Situation, type Step } from "./step.js";

/** Takes requests off the queue, with one notice a minute for each sender. Messages stay as context. */
export function refuseFlood(
  state: State,
  flooded: readonly RequestOf<"message" | "command">[],
  situation: Situation,
): Step {
  const { now: at } = situation;
  const wasTold = (sender: string): boolean =>
    state.floodNotices.some((notice) => notice.sender === sender && at - notice.at < FLOOD_WINDOW);
  const asking = flooded.find(
    (request) => (request.type === "command" || request.addressed) && !wasTold(request.sender),
  );
  if (asking) return record(...answerRequest(asking, "flood-notice", { name: "flood" }, situation));
  return record({ type: "handled", at, requests: flooded.map(({ seq }) => seq), reason: "flood" });
}
