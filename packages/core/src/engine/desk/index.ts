// A session at the desk: a terminal continues the agent's session, and the chat's turns wait. The
// terminal's command records each stage itself, so it needs no running bot. The worker tells the chat,
// and brings the session back if that command has died.

import { codeSpan } from "../../text/quote.js";
import { DAY, MINUTE } from "../../time.js";
import { fill } from "../kernel/settings.js";
import { record, type Step, wait } from "../kernel/step.js";
import type { RefusalEntry } from "../refusals/entries.js";
import { wasTold } from "../refusals/index.js";
import type { Told } from "../refusals/state.js";
import type { DeskEntry } from "./entries.js";
import type { NewEntry, Situation, State } from "./needs.js";
import type { Visit } from "./state.js";

export { entries, log } from "./entries.js";
export { fold } from "./fold.js";
export { notices } from "./settings.js";
export { stateSchema } from "./state.js";

const naming = (notice: string, { host }: Visit): string => fill(notice, { host: codeSpan(host) });

/** What `/stop` records and answers while a terminal has the session. */
export function recall(
  desk: Visit,
  { now: at, machine, policy: { notices } }: Pick<Situation, "now" | "machine" | "policy">,
): { entry: DeskEntry; notice: string } {
  if (desk.machine === machine)
    return { entry: { type: "desk-recalled", at }, notice: notices.deskRecalled };
  const entry = { type: "desk-closed", at, id: desk.id, abandoned: true } as const;
  return { entry, notice: naming(notices.deskElsewhere, desk) };
}

/** Says that a command waits for the open terminal. Each command is told that once. */
export function pointToDesk(
  state: Pick<State, "desk"> & { refusals: Told[] },
  command: string,
  { now: at, policy }: Pick<Situation, "now" | "policy">,
): (NewEntry | RefusalEntry)[] {
  const { desk } = state;
  if (!desk?.opened || desk.opened.adopted || desk.isRecalled) return [];
  const about = `desk:${desk.id}#command-${command}`;
  if (wasTold(state, about, at)) return [];
  const values = { command, host: codeSpan(desk.host) };
  const text = fill(policy.notices.commandWaitsForDesk, values);
  return [
    { type: "told", at, about, until: at + DAY },
    { type: "reply", at, source: "notice", text, key: about },
  ];
}

/** The chat is told once when the terminal opens, and once more when a message has to wait. */
function announce({ queue }: State, desk: Visit, { now: at, policy }: Situation): NewEntry[] {
  const isAsked = queue.requests.some((it) => it.type === "message" && it.addressed);
  const about = isAsked ? "waiting" : "opening";
  const isKnown = desk.announced === about || desk.announced === "waiting";
  if (!desk.opened || desk.opened.adopted || desk.isRecalled || isKnown) return [];
  const text = naming(policy.notices[isAsked ? "waitsForDesk" : "atDesk"], desk);
  return [
    { type: "desk-announced", at, about },
    { type: "reply", at, source: "notice", text, key: `desk:${desk.id}#${about}` },
  ];
}

export function next(
  state: State,
  situation: Situation,
): Step<NewEntry> | { action: "watch-desk" } {
  const { desk } = state;
  const { now, machine, draining, busy } = situation;
  if (!desk) return wait();
  const announcement = announce(state, desk, situation);
  if (announcement.length > 0) return record(...announcement);
  if (busy.has("watch-desk")) return wait();
  if (draining) return wait(now);
  // Only the terminal's own machine can tell whether it is open, and may hold the conversation later.
  return desk.machine === machine ? { action: "watch-desk" } : wait(now + MINUTE);
}
