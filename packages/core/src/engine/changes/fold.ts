import type { Folds } from "../kernel/feature.js";
import type { NewEntry, State } from "./needs.js";
import type { ActedTurn, Changes } from "./state.js";
import { ELSEWHERE } from "./worktree.js";

/** How many turns can be taken back, one after the other. */
const MOST_TURNS = 10;

const change = ({ changes }: State, fields: Partial<Changes>): Partial<State> => ({
  changes: { ...changes, ...fields },
});

const setFiles = (
  state: State,
  turn: number | undefined,
  files: ActedTurn["files"],
): Partial<State> =>
  change(state, {
    turns: state.changes.turns.map((it) => (it.turn === turn ? { ...it, files } : it)),
  });

const noteRefusal = (state: State, { reason }: { reason: string }): Partial<State> =>
  reason === ELSEWHERE ? change(state, { isCutOff: true }) : {};

export const fold: Folds<State, NewEntry> = {
  "changes-began"(state, { turn, at, machine, profile, failed }) {
    const askers = state.turn?.senders.map(({ id }) => id) ?? [];
    const earlier = state.changes.turns.filter(({ files }) => files !== "unchanged");
    const acted: ActedTurn = { turn, at, machine, profile, askers, failed, files: "open" };
    return change(state, { turns: [...earlier, acted].slice(-MOST_TURNS) });
  },
  "call-started": (state) => setFiles(state, state.turn?.id, "open"),
  "changes-ended": (state, { turn, changed }) =>
    setFiles(state, turn, changed ? "changed" : "unchanged"),

  "undo-offered": (state, { offer: id, turn }) => change(state, { offer: { id, turn } }),
  "undo-answered": (state) => change(state, { offer: undefined }),
  // What the offer has listed would no longer be the latest work.
  "turn-started": (state) => change(state, { offer: undefined, isCutOff: undefined }),
  undone: (state, { turn, seq, paths }) =>
    change(state, {
      turns: state.changes.turns.filter((it) => it.turn < turn),
      untold: [...state.changes.untold, { seq, paths }].slice(-MOST_TURNS),
    }),
  // A run binds its session only if that session has kept the run's turn context.
  "run-ended": (state, { bound }) => (bound ? change(state, { untold: [] }) : {}),
  erased: (state) =>
    change(state, { untold: state.changes.untold.map(({ seq }) => ({ seq, paths: [] })) }),

  "worktree-used": (state, { profile, machine, seq }) =>
    change(state, {
      worktrees: [
        ...state.changes.worktrees.filter((it) => it.profile !== profile),
        { profile, machine, seq },
      ],
    }),
  handled: noteRefusal,
  "turn-ended": noteRefusal,
  "session-ended": (state, { reason }) =>
    state.changes.isCutOff && (reason === "new" || reason === "reset")
      ? change(state, { worktrees: [], turns: [], isCutOff: undefined })
      : {},
};
