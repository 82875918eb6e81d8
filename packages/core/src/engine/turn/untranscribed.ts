import { DAY } from "../../time.js";
import type { Moment } from "../kernel/environment.js";
import type { OutboxEntry } from "../outbox/entries.js";
import { turnReply } from "../outbox/replies.js";
import type { RefusalEntry } from "../refusals/entries.js";
import { wasTold } from "../refusals/index.js";
import type * as refusals from "../refusals/needs.js";
import type { TurnSettings } from "./settings.js";
import { openTurn, type Turn } from "./state.js";

/** Tells the chat that a voice note could not be transcribed, once for a turn and all its reruns. */
export function tellUntranscribed(
  state: refusals.State & { turn: Turn | undefined },
  { now: at, policy }: Moment<TurnSettings>,
): (RefusalEntry | OutboxEntry)[] {
  const turn = openTurn(state);
  const about = `voice ${turn.id}`;
  if (turn.kind !== "user_request" || wasTold(state, about, at)) return [];
  const notice = turnReply(turn, "notice", policy.notices.notTranscribed, at);
  return [{ type: "told", at, about, until: at + DAY }, notice];
}
