// Requests that get no turn. Each sender is told why once, and the messages stay as context.

import * as z from "zod";
import { entry, type Folds, type Formats } from "../feature.js";
import type { NewEntry, State } from "../machine.js";
import type { Notice } from "../notices.js";
import { answerRequest, handled, type Request, sendersOf } from "../queue/requests.js";
import { type Moment, record, type Step } from "../step.js";

const toldShape = { about: z.string(), until: z.number() };

export const entries = [entry("told", toldShape)];
export const formats: Formats = { told: 2 };

export const stateSchema = z.array(z.object(toldShape));
export const initial = (): State["refusals"] => [];

export const fold: Folds = {
  told: ({ refusals }, { about, until, at }) => ({
    refusals: [...refusals.filter((it) => it.until > at), { about, until }],
  }),
};

export const wasTold = ({ refusals }: State, about: string, now: number): boolean =>
  refusals.some((it) => it.about === about && it.until > now);

export interface Refusal {
  reason: "flood" | "budget" | "not-allowed";
  notice: Notice;
  /** Nobody gets the notice twice before this. */
  until: number;
}

export function refuse(
  state: State,
  requests: readonly Request[],
  { reason, notice, until }: Refusal,
  moment: Moment,
): Step {
  const about = (request: Request): string => `${reason} ${sendersOf(request)[0]?.id ?? ""}`;
  const asking = requests.find(
    (it) => (it.type !== "message" || it.addressed) && !wasTold(state, about(it), moment.now),
  );
  if (!asking) return record(handled(requests, reason, moment.now));
  const told: NewEntry = { type: "told", at: moment.now, about: about(asking), until };
  return record(told, ...answerRequest(asking, `${reason}-notice`, notice, moment));
}
