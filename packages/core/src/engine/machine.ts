// The whole engine. Its invariants:
//
// 1. The journal is the only state. `State` is a fold of it, whose size follows the open work.
// 2. A step's entries are appended before its effect starts, and the effect's outcome after it.
// 3. There is no recovery code. After a crash the journal shows a run or a send that the situation
//    does not, and the same decisions carry on from there.
// 4. A conversation has at most one turn, one run and one send under way.
// 5. A turn starts only when the chat has all earlier speech, and ends only in `endTurn`.
// 6. An answer is appended together with the end of the run that wrote it.

import * as z from "zod";
import * as access from "./access/index.js";
import * as activity from "./activity/index.js";
import * as background from "./background/index.js";
import * as budget from "./budget/index.js";
import * as calls from "./calls/index.js";
import * as changes from "./changes/index.js";
import * as commands from "./commands/index.js";
import * as compaction from "./compaction/index.js";
import * as desk from "./desk/index.js";
import * as documents from "./documents/index.js";
import * as effort from "./effort/index.js";
import * as erasure from "./erasure/index.js";
import * as facts from "./facts/index.js";
import * as files from "./files/index.js";
import * as flood from "./flood/index.js";
import * as handover from "./handover/index.js";
import * as hooks from "./hooks/index.js";
import * as imports from "./imports/index.js";
import type { EntriesOf, Numbered } from "./kernel/entry.js";
import type { Feature } from "./kernel/feature.js";
import { type Phase, phaseSchema } from "./kernel/step.js";
import * as knowledge from "./knowledge/index.js";
import * as ledger from "./ledger/index.js";
import * as outbox from "./outbox/index.js";
import * as outsideData from "./outside-data/index.js";
import * as permissions from "./permissions/index.js";
import * as progress from "./progress/index.js";
import * as projects from "./projects/index.js";
import * as questionPosts from "./question-posts/index.js";
import * as questions from "./questions/index.js";
import * as queue from "./queue/index.js";
import * as recall from "./recall/index.js";
import * as refusals from "./refusals/index.js";
import * as restore from "./restore/index.js";
import * as resume from "./resume/index.js";
import * as retries from "./retries/index.js";
import * as revisions from "./revisions/index.js";
import * as roles from "./roles/index.js";
import * as schedules from "./schedules/index.js";
import * as session from "./session/index.js";
import * as steering from "./steering/index.js";
import * as timeZone from "./time-zone/index.js";
import * as tools from "./tools/index.js";
import * as turn from "./turn/index.js";

/** In order of precedence: the first that has something to do decides the step. */
export const FEATURES = {
  restore, // What a backup brought back is dropped before anything acts on it.
  calls, // A call that its run left open gets an outcome before the turn goes on.
  questions, // A run that waits for an answer gets it at once.
  hooks, // Memory is written before `/new` is confirmed.
  erasure, // Erased words are neither sent, nor is a session resumed that has them.
  outbox, // Recorded replies are sent before new ones are made.
  questionPosts, // The post of a question that is over loses its buttons.
  progress, // A status post goes once the answer is there.
  session, // A session that is over ends before the next request is taken.
  schedules, // A reminder waits for no turn.
  background, // The chat hears of lost background work before a rerun.
  compaction, // A compaction that a crash cut short is closed before the session is resumed.
  outsideData, // The chat sees an alert, whatever becomes of its prompt.
  handover, // A muted chat gets no refusals either.
  desk, // The chat hears where its session is before a message is refused or waits.
  access, // Access, budget and flood remove the requests that may start no turn.
  budget,
  flood,
  commands, // `/stop` comes before a rerun.
  queue,
  changes, // A turn's last snapshot comes before the next turn, which may be refused here.
  turn,
  retries, // `turn` starts no run while the turn waits, and ends a turn whose messages are gone.
  files, // Unused files are deleted last.
  // The remaining features decide no step of their own.
  steering,
  revisions,
  refusals,
  permissions,
  effort,
  projects,
  resume,
  timeZone,
  tools,
  recall,
  facts,
  knowledge,
  roles,
  imports,
  documents,
  ledger,
  activity,
};

/**
 * The entries that take a turn from one phase to the next. Other entries do not change the phase.
 */
const PHASES: Record<Phase, Partial<Record<Entry["type"], Phase>>> = {
  idle: { "turn-started": "ready" },
  // The turn needs a run: its first, or another after a nudge, a shutdown or a lost session.
  ready: { "run-started": "running", "turn-ended": "idle" },
  // If the worker has no run under way in this phase, a crash has cut the run short.
  running: { finalized: "answered", "run-ended": "ready", "turn-ended": "idle" },
  // The model has sent its final message, so the turn is never run again.
  answered: { "turn-ended": "idle" },
};

export type Features = typeof FEATURES;
type Name = keyof Features;

/** An entry before a store numbers it. A field that points at another entry holds that one's `seq`. */
export type NewEntry = EntriesOf<Extract<Features[Name], { entries: unknown }>["entries"]>;
export type Entry = Numbered<NewEntry>;

/** Each feature's state, under its name. */
export type State = { [N in Name]: z.infer<Features[N]["stateSchema" & keyof Features[N]]> } & {
  seq: number;
  lastAt?: number | undefined;
  phase: Phase;
};

// A feature's functions are checked against the whole situation in `tables.ts`.
const features: [string, Feature<State, never, NewEntry>][] = Object.entries(FEATURES);

export const stateSchema: z.ZodType = z.object({
  ...Object.fromEntries(
    features.map(([name, feature]) => [name, feature.stateSchema ?? z.undefined().optional()]),
  ),
  seq: z.number(),
  lastAt: z.number().optional(),
  phase: phaseSchema,
});

export function emptyState(seq = 0): State {
  const states = features.map(([name, feature]) => [name, feature.initial?.(seq)]);
  return { ...Object.fromEntries(states), seq, lastAt: undefined, phase: "idle" };
}

type Fold = (state: State, entry: Entry, before: State) => Partial<State>;

function apply(before: State, entry: Entry): State {
  if (entry.type === "forgotten") return emptyState(entry.seq);
  const phase = PHASES[before.phase][entry.type] ?? before.phase;
  const state = { ...before, seq: entry.seq, lastAt: entry.at, phase };
  for (const [, feature] of features) {
    const change = feature.fold?.[entry.type] as Fold | undefined;
    if (change) Object.assign(state, change(state, entry, before));
  }
  return state;
}

export const fold = (state: State, entries: readonly Entry[]): State =>
  entries.reduce(apply, state);
