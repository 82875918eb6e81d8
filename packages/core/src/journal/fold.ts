import { FLOOD_WINDOW } from "../chat/flood.js";
import type { Entry } from "./entries.js";
import { outboxTransitions } from "./fold-outbox.js";
import { sessionTransitions } from "./fold-session.js";
import { turnTransitions } from "./fold-turn.js";
import { emptyState, type Request, type State } from "./state.js";
import type { Transition, Transitions } from "./transition.js";

const enqueue = (state: State, request: Request): Partial<State> => ({
  queue: [...state.queue, request],
});

const position = (
  state: State,
  { seq, at }: Entry,
): Pick<Request, "seq" | "at" | "messagesBefore"> => ({
  seq,
  at,
  messagesBefore: state.messages,
});

const queueTransitions: Transitions<
  "message" | "command" | "prompt" | "post" | "handled" | "model-set" | "transcribed"
> = {
  message(state, entry) {
    const { id, sender, direct, album } = entry.message;
    const heard = { messages: state.messages + 1, direct };
    if (entry.wants === "context") {
      const startedAt = state.session.startedAt ?? entry.at;
      return { ...heard, session: { ...state.session, startedAt, activeAt: entry.at } };
    }
    const addressed = entry.wants === "answer";
    const request = { ...position(state, entry), id, sender: sender.id, addressed, album };
    return { ...heard, ...enqueue(state, { type: "message", ...request }) };
  },
  command(state, entry) {
    const { type, id, sender, command } = entry;
    return enqueue(state, { ...position(state, entry), type, id, sender: sender.id, command });
  },
  prompt: (state, entry) =>
    enqueue(state, { ...position(state, entry), type: "prompt", id: entry.id }),
  post: (state, entry) =>
    enqueue(state, { ...position(state, entry), type: "post", id: entry.id, text: entry.text }),
  handled(state, { requests, reason, at }) {
    const queue = state.queue.filter(({ seq }) => !requests.includes(seq));
    const told = reason === "flood-notice" && state.queue.find(({ seq }) => seq === requests[0]);
    if (!told || !("sender" in told)) return { queue };
    const recent = state.floodNotices.filter((notice) => at - notice.at < FLOOD_WINDOW);
    return { queue, floodNotices: [...recent, { sender: told.sender, at }] };
  },
  "model-set": (_, { model }) => ({ model }),
  transcribed: () => ({}),
};

const transitions: Transitions<Exclude<Entry["type"], "forgotten">> = {
  ...queueTransitions,
  ...turnTransitions,
  ...outboxTransitions,
  ...sessionTransitions,
};

function apply(state: State, entry: Entry): State {
  if (entry.type === "forgotten") return emptyState(entry.seq);
  // The table pairs each type with its own transition, which TypeScript cannot follow.
  const transition = transitions[entry.type] as Transition<Entry["type"]>;
  return { ...state, ...transition(state, entry), seq: entry.seq, lastAt: entry.at };
}

export function fold(state: State, entries: readonly Entry[]): State {
  return entries.reduce(apply, state);
}
