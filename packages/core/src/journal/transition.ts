import type { Entry, EntryOf } from "./entries.js";
import type { State } from "./state.js";

/** Gives the fields of the state that an entry changes. */
export type Transition<Type extends Entry["type"]> = (
  state: State,
  entry: EntryOf<Type>,
) => Partial<State>;

export type Transitions<Types extends Entry["type"]> = { [Type in Types]: Transition<Type> };
