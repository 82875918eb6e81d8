// Requests that get no turn. Each sender is told why once, and the messages stay as context.

import type { Folds } from "../kernel/feature.js";
import { record, type Step } from "../kernel/step.js";
import { answerRequest, handled } from "../queue/answer.js";
import { type Request, sendersOf } from "../queue/state.js";
import type { NewEntry, State } from "./needs.js";

export { entries } from "./entries.js";
export { initial, stateSchema } from "./state.js";

export const fold: Folds<State, NewEntry> = {
  told: ({ refusals }, { about, until, at }) => ({
    refusals: [...refusals.filter((it) => it.until > at), { about, until }],
  }),
};

export const wasTold = ({ refusals }: State, about: string, now: number): boolean =>
  refusals.some((it) => it.about === about && it.until > now);

export interface Refusal {
  reason: "flood" | "budget" | "not-allowed";
  notice: string;
  /** Nobody gets the notice twice before this. */
  until: number;
}

export function refuse(
  state: State,
  requests: readonly Request[],
  { reason, notice, until }: Refusal,
  now: number,
): Step<NewEntry> {
  const about = (request: Request): string => `${reason} ${sendersOf(request)[0]?.id ?? ""}`;
  const asking = requests.find(
    (it) => (it.type !== "message" || it.addressed) && !wasTold(state, about(it), now),
  );
  if (!asking) return record(handled(requests, reason, now));
  const told: NewEntry = { type: "told", at: now, about: about(asking), until };
  return record(told, ...answerRequest(asking, `${reason}-notice`, notice, now));
}
