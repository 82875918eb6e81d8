import type { Folds } from "../kernel/feature.js";
import type { NewEntry, State } from "./needs.js";
import type { Visit } from "./state.js";

const change = ({ desk }: State, fields: Partial<Visit>): Partial<State> => ({
  desk: desk && { ...desk, ...fields },
});

export const fold: Folds<State, NewEntry> = {
  // Of two terminals that ask at once, the first in the journal gets the session.
  "desk-requested": ({ desk }, { id, machine, host, seq }) => ({
    desk: desk ?? { id, machine, host, seq },
  }),

  "desk-opened"(state, { id, sessionId, from, adopted }) {
    const { desk, session } = state;
    if (desk?.id !== id) return {};
    const opened = change(state, { opened: { sessionId, from, adopted } });
    if (!adopted) return opened;
    const { runner, account: authProfileId } = adopted;
    const { machine } = desk;
    const binding = { machine, runner, sessionId, authProfileId, seen: session.from, runs: [] };
    return { ...opened, session: { ...session, bindings: [binding] } };
  },

  "desk-announced": (state, { about }) => change(state, { announced: about }),
  "desk-recalled": (state) => change(state, { isRecalled: true }),

  // A terminal's lines are marked and counted with the replies: both come ahead of waiting messages.
  "desk-said": ({ session, outbox }, { at }) => ({
    outbox: { ...outbox, said: outbox.said + 1 },
    session: { ...session, startedAt: session.startedAt ?? at, activeAt: at },
  }),

  "desk-closed"({ desk, session }, { id, abandoned, at }) {
    if (desk?.id !== id) return {};
    if (!desk.opened) return { desk: undefined };
    const bindings = session.bindings.filter((it) => !abandoned || it.machine !== desk.machine);
    // The time at the desk was no silence, so it must not end the session as idle.
    const pauses = session.pauses.map((pause) => ({ ...pause, from: pause.to }));
    return { desk: undefined, session: { ...session, bindings, pauses, activeAt: at } };
  },
};
