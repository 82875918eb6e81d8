// `/diff` and `/undo`. Each stays at its place in the queue until its effect has answered it, so no
// turn starts during an undo, and a crash only repeats the effect. A press of a button is a command too.

import type { Sender } from "../../chat/message.js";
import type { CommandRow } from "../kernel/command.js";
import type { Moment } from "../kernel/environment.js";
import { hasNoAdmins, isAdmin, mayTalk } from "../kernel/rights.js";
import { record, type Step } from "../kernel/step.js";
import { answerRequest } from "../queue/answer.js";
import { nextRequest } from "../queue/requests.js";
import type { RequestOf } from "../queue/state.js";
import type { Call, NewEntry, Policy, Situation, State } from "./needs.js";
import { whyUnavailable } from "./snapshots.js";
import type { ActedTurn } from "./state.js";

/** `acted` is the turn to show or to undo. If it changed no files, only its calls are listed. */
export interface ReviewStep {
  action: "review-changes";
  task: "diff" | "offer" | "undo";
  request: Call["request"];
  acted: ActedTurn | undefined;
}

type Reviewed = Pick<State, "changes">;

/** The latest turn in the chat's present project that changed files, or else the latest that acted. */
function turnInQuestion({ changes }: Reviewed, { profile }: Policy): ActedTurn | undefined {
  const turns = changes.turns.filter((it) => it.profile === profile);
  return turns.findLast(({ files }) => files !== "unchanged") ?? turns.at(-1);
}

const askedFor = (sender: Sender, state: Reviewed, policy: Policy): boolean =>
  turnInQuestion(state, policy)?.askers.includes(sender.id) ?? true;

const withoutWorkspace = ({ situation }: Call): string | undefined =>
  situation.takesSnapshots ? undefined : situation.policy.notices.noWorkspace;

const isWorking = ({ phase }: State): boolean => phase === "ready" || phase === "running";

export const commands: readonly CommandRow<State, Situation>[] = [
  {
    name: "diff",
    description: "Show what the last turn changed",
    appliesHere: ({ situation }) => situation.takesSnapshots,
    show: withoutWorkspace,
    allows: () => true,
    passesTurn: true,
  },
  {
    name: "undo",
    description: "Take back the last turn's changes",
    argument: "answer",
    pattern: /^(yes|no)$/i,
    appliesHere: ({ situation }) => situation.takesSnapshots,
    // A waiting command would keep later messages from steering the turn.
    show: (call) =>
      withoutWorkspace(call) ??
      (isWorking(call.state) ? call.situation.policy.notices.undoInTurn : undefined),
    allows: ({ request, state, situation }) => askedFor(request.sender, state, situation.policy),
  },
];

/** The entry that closes the open offer, with the command that answers it, if one does. */
export function closeOffer(
  { changes: { offer } }: Reviewed,
  { sender: by, command }: Call["request"],
  { now: at, policy: { notices } }: Moment<Policy>,
): NewEntry[] {
  if (!offer) return [];
  const choice = { yes: notices.undoButton, no: notices.undoCancelButton }[
    command.argument.toLowerCase()
  ];
  return [{ type: "undo-answered", at, offer: offer.id, ...(choice && { by, choice }) }];
}

function dueCommand(state: State, situation: Situation): RequestOf<"command"> | undefined {
  const first = nextRequest(state, situation);
  return state.queue.requests
    .filter((it) => it.type === "command")
    .find((it) => it.command.name === "diff" || (it.command.name === "undo" && it === first));
}

/**
 * The next step of a waiting `/diff` or `/undo`. It checks no rights, because the commands feature
 * runs earlier and has already refused whoever lacks them.
 */
export function nextReview(
  state: State,
  situation: Situation,
): Step<NewEntry> | ReviewStep | undefined {
  const request = dueCommand(state, situation);
  if (!request) return undefined;
  const { name, argument } = request.command;
  const { now, policy } = situation;
  const say = (text: string): Step<NewEntry> =>
    record(...closeOffer(state, request, situation), ...answerRequest(request, name, text, now));
  if (argument.toLowerCase() === "no") return say(policy.notices.undoCancelled);
  const acted = turnInQuestion(state, policy);
  const why = acted && whyUnavailable(acted, situation);
  if (why) return say(policy.notices[why]);
  // A yes holds only for the turn whose changes were listed.
  const isConfirmed = argument !== "" && acted && state.changes.offer?.turn === acted.turn;
  const task = name === "diff" ? "diff" : isConfirmed ? "undo" : "offer";
  return { action: "review-changes", task, request, acted };
}

export const offerButtons = (
  offer: string,
  { notices }: Policy,
): { label: string; value: string }[] => [
  { label: notices.undoButton, value: `tk:undo-yes:${offer}` },
  { label: notices.undoCancelButton, value: `tk:undo-no:${offer}` },
];

/** What a press of one of an offer's buttons comes to. Gives nothing for any other button. */
export function takeUndoPress(
  state: Reviewed,
  by: Sender,
  value: string,
  { now: at, policy }: Moment<Policy>,
): { notice: string; counted?: { key: string; entry: NewEntry } } | undefined {
  const [, argument, offer] = /^tk:undo-(yes|no):(.+)$/.exec(value) ?? [];
  if (argument === undefined) return undefined;
  const { notices } = policy;
  if (offer !== state.changes.offer?.id) return { notice: notices.expired };
  const mayUndo = mayTalk(by, policy) && (hasNoAdmins(policy) || askedFor(by, state, policy));
  if (!mayUndo && !isAdmin(by, policy)) return { notice: notices.adminsOnly };
  const id = `answer:${offer}`;
  return {
    notice: argument === "yes" ? notices.undoBegins : notices.undoCancelled,
    counted: {
      key: id,
      entry: { type: "command", at, id, sender: by, command: { name: "undo", argument } },
    },
  };
}
