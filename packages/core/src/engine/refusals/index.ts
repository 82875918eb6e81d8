// Requests that get no turn. Each sender is told why once, and the messages stay as context.

import type { Sender } from "../../chat/message.js";
import { wasClockAhead } from "../../time.js";
import type { Folds } from "../kernel/feature.js";
import { type RecordStep, record } from "../kernel/step.js";
import { answerRequest, handled } from "../queue/answer.js";
import { type Request, sendersOf } from "../queue/state.js";
import type { NewEntry, State } from "./needs.js";
import type { Told } from "./state.js";

export { entries } from "./entries.js";
export { initial, stateSchema } from "./state.js";

const stillHolds = ({ at, until }: Told, now: number): boolean =>
  until > now && !wasClockAhead(at, now);

export const fold: Folds<State, NewEntry> = {
  told: ({ refusals }, { about, until, at }) => ({
    refusals: [...refusals.filter((it) => stillHolds(it, at)), { about, until, at }],
  }),
};

export const wasTold = ({ refusals }: State, about: string, now: number): boolean =>
  refusals.some((it) => it.about === about && stillHolds(it, now));

export interface Refusal {
  reason: "flood" | "budget" | "not-allowed";
  notice: string;
  /** Nobody gets the notice a second time before this time. */
  until: number;
}

/** The `about` of a refusal. Each sender gets each notice, whoever else has had it. */
export const noticeName = (reason: Refusal["reason"], [sender]: readonly Sender[]): string =>
  `${reason} ${sender?.id ?? ""}`;

/** Answers the first request whose sender is owed the notice. With none left, drops the rest. */
export function refuse(
  state: State,
  requests: readonly Request[],
  { reason, notice, until }: Refusal,
  now: number,
): RecordStep<NewEntry> {
  const about = (request: Request): string => noticeName(reason, sendersOf(request));
  const asking = requests.find(
    (it) => (it.type !== "message" || it.addressed) && !wasTold(state, about(it), now),
  );
  if (!asking) return record(handled(requests, reason, now));
  const told: NewEntry = { type: "told", at: now, about: about(asking), until };
  return record(told, ...answerRequest(asking, `${reason}-notice`, notice, now));
}
