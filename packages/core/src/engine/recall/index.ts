// Old talk reaches the model in two ways: through the `recall` tool, and unasked with a message
// that matches it. Both search the same lines, and both record what the session was shown.

import type { Folds } from "../kernel/feature.js";
import type { ToolRow } from "../kernel/tool.js";
import type { NewEntry, Situation, State } from "./needs.js";
import { recallTool } from "./tool.js";

export { initial, stateSchema } from "./state.js";

export const tools: readonly ToolRow<State, Situation>[] = [recallTool];

const MOST_EXCLUDED = 200;

export const fold: Folds<State, NewEntry> = {
  imported: ({ recall }, { seq }) => ({ recall: { ...recall, importedUpTo: seq } }),
  recalled({ recall }, { at, oldestAt = at }) {
    return { recall: { ...recall, oldestShownAt: Math.min(oldestAt, recall.oldestShownAt ?? at) } };
  },
  erased: ({ recall }, { endsSessions }) =>
    endsSessions ? { recall: { ...recall, oldestShownAt: undefined } } : {},
  "session-ended"({ recall }, _, before) {
    const excluded = [...recall.excluded, ...before.session.excluded].slice(-MOST_EXCLUDED);
    return { recall: { ...recall, excluded } };
  },
};
