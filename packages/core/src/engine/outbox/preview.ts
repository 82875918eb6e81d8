import { SECOND } from "../../time.js";
import { record, type Step, wait } from "../kernel/step.js";
import type { NewEntry, Situation, State } from "./needs.js";
import { turnReply } from "./replies.js";
import type { EditStep } from "./steps.js";

/** No platform shows more characters in one part. */
const PREVIEW_CHARS = 10_000;

/** The pace of edits on a channel that does not state its own. */
const DEFAULT_EDIT_INTERVAL = 2 * SECOND;

export const editInterval = ({ editIntervalMs }: Pick<Situation, "editIntervalMs">): number =>
  editIntervalMs ?? DEFAULT_EDIT_INTERVAL;

/**
 * A turn has at most one preview, and only until the turn has posted something. The preview goes
 * through the outbox like any reply, and the turn's next reply replaces it.
 */
export function nextPreview(state: State, situation: Situation): Step<NewEntry> | EditStep {
  const { turn } = state;
  const { preview, replies } = state.outbox;
  const { draft, now } = situation;
  if (!draft || situation.run !== "running" || situation.sending || replies.length > 0)
    return wait();
  if (turn?.kind !== "user_request" || turn.mode !== "automatic" || turn.sends.length > 0)
    return wait();
  if (draft.notBefore > now) return wait(draft.notBefore);
  if (!turn.previewed) return record(turnReply(turn, "preview", draft.text, now));
  const [part] = situation.render(draft.text.slice(0, PREVIEW_CHARS)) ?? [];
  if (!part || preview?.turn !== turn.id) return wait();
  const delivery = { part, key: `${turn.inboundId}#preview`, replace: preview.id, temporary: true };
  return { action: "edit", post: "preview", delivery };
}
