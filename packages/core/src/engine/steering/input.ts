// What the model is given when its turn is steered.

import type { InputBlock } from "../../ports/runner.js";
import type { Gap } from "../session/catch-up.js";
import { composeMessages, contextBlock, type Messages } from "../turn/compose.js";
import { openTurn } from "../turn/state.js";
import type { SteeringEntry } from "./entries.js";
import type { Policy, State } from "./needs.js";

/** The gap that holds only the messages of a `steered` entry. */
export function steeringGap(
  state: State,
  { requests, context }: SteeringEntry,
  policy: Policy,
): Gap {
  const { upTo } = openTurn(state);
  return {
    from: upTo,
    upTo,
    requests,
    steered: [...context, ...requests],
    known: [],
    excluded: state.session.excluded,
    budgetChars: policy.session.recapChars,
  };
}

const NOTE =
  "This was written to you while you worked. Take it into account from here on, and answer it too, unless it is clearly meant for somebody else.";

export const composeSteering = (
  messages: Messages,
  notes: readonly string[],
  recalled: readonly string[],
): InputBlock[] => [...contextBlock(recalled), ...composeMessages(messages, [...notes, NOTE])];
