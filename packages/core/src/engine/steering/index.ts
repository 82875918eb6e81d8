// A message from whoever asked, or from an admin, joins the running turn at the turn's next step. If
// the turn is between two runs, after a wait or a crash, the message joins it before the next run.
//
// One entry takes the message off the queue and into the turn, before the model gets the message. So
// the message belongs to exactly one turn, and a rerun after a crash restates it with the turn's other
// messages. The turn's marks stay where they are, because what other people said in between is not
// given to the model. A later turn tells that talk, and leaves out what its session was steered with.

import type { Folds } from "../kernel/feature.js";
import { dequeue } from "../queue/requests.js";
import { isImplicit, sendersAfter } from "../turn/state.js";
import type { NewEntry, State } from "./needs.js";

export { entries, log } from "./entries.js";
export { initial, stateSchema } from "./state.js";

/** How many unaddressed messages are remembered. An older one waits for the next turn. */
const MOST_UNADDRESSED = 20;

export const fold: Folds<State, NewEntry> = {
  message({ steering, phase, queue }, { seq, wants, message }) {
    const mayPrecedeSteering = phase !== "idle" || queue.requests.length > 0;
    if (wants !== "context" || !mayPrecedeSteering) return {};
    return { steering: [...steering, { seq, sender: message.sender.id }].slice(-MOST_UNADDRESSED) };
  },

  steered(state, { requests, context }) {
    const { turn, queue, steering } = state;
    // A message that was deleted in the same moment has left the queue already.
    const taken = queue.requests.filter(({ seq }) => requests.includes(seq));
    const last = taken.at(-1);
    if (!turn || !last) return {};
    const seqs = taken.map(({ seq }) => seq);
    return {
      queue: { ...dequeue(state, seqs).queue, takenUpTo: Math.max(queue.takenUpTo, last.seq) },
      steering: steering.filter(({ seq }) => !context.includes(seq)),
      turn: {
        ...turn,
        requests: [...turn.requests, ...seqs],
        senders: sendersAfter(turn, taken),
        implicit: isImplicit(turn, taken),
        steered: {
          messages: [...(turn.steered?.messages ?? []), ...context, ...seqs],
          // No answer is owed to words that may be meant for somebody else.
          sendsBefore: isImplicit(undefined, taken)
            ? (turn.steered?.sendsBefore ?? 0)
            : turn.sends.length,
        },
      },
    };
  },

  "turn-ended": ({ steering }, _, { turn }) => ({
    steering: steering.filter(({ seq }) => seq > (turn?.upTo.heard ?? 0)),
  }),
};
