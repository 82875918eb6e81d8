// The entries that record a call. Their texts are redacted already, because a secret that has been
// cut in two could no longer be found.

import type { CallOutcome } from "../../ports/run-outcome.js";
import { clip } from "../../text/quote.js";
import type { StoredFile } from "../kernel/stored-file.js";
import { newFileReplies } from "../outbox/replies.js";
import type { Asking } from "../questions/ask.js";
import { openTurn, type Turn } from "../turn/state.js";
import type { NewEntry, Situation, State } from "./needs.js";
import { type OpenCall, openCall } from "./state.js";

export interface CallStart {
  id: string;
  tool: string;
  input: string;
  digest: string;
  subagent?: boolean | undefined;
  command?: string | undefined;
  path?: string | undefined;
}

/** The people and the messages whose words a call of this turn may hold. */
export const askersOf = ({
  senders,
  requests,
  steered,
}: Turn): Pick<OpenCall, "senders" | "requests"> => ({
  senders: senders.map(({ id }) => id),
  requests: [...new Set([...requests, ...(steered?.messages ?? [])])],
});

export function startCall(state: State, call: CallStart, { now, policy }: Situation): NewEntry {
  return {
    type: "call-started",
    at: now,
    ...call,
    input: clip(call.input, policy.limits.callChars),
    command: call.command && clip(call.command, policy.limits.callChars),
    path: call.path && clip(call.path, policy.limits.callChars),
    ...askersOf(openTurn(state)),
  };
}

/** The call that a question is about. A `lasting` request comes from a call that is running already. */
const callOf = (event: Asking): string | undefined =>
  event.type === "permission" && !event.lasting ? event.call : undefined;

/** Links a question to its call, which does not run while the question is open. */
export function holdCall(event: Asking, approval: string, at: number): NewEntry[] {
  const id = callOf(event);
  return id === undefined ? [] : [{ type: "call-held", at, id, approval }];
}

/** Whether the chat has said yes to this very call, and so is not asked about it a second time. */
export const isAllowedAlready = (state: State, event: Asking): boolean =>
  openCall(state, callOf(event))?.status === "allowed";

export interface CallEnd {
  outcome: CallOutcome;
  /** Absent where nobody saw the call end. */
  result?: string;
  endsRun?: boolean | undefined;
}

/** A call that fails because it was stopped or ran out of time may have had its effect, or may yet. */
export const outcomeOf = (reported: CallOutcome, isCutOff: boolean): CallOutcome =>
  isCutOff && reported === "failed" ? "unknown" : reported;

/** Gives nothing for a call that was not journalled, or that has its outcome already. */
export function endCall(
  state: State,
  id: string,
  { outcome, result, endsRun }: CallEnd,
  { now: at, policy }: Situation,
): NewEntry[] {
  const call = openCall(state, id);
  if (!call) return [];
  const { tool, senders, requests, since, seq } = call;
  // An erasure that came while the call ran may be over by now, and would then miss this entry.
  const isKept = result !== undefined && seq > state.calls.erasedUpTo;
  const isTimed = result !== undefined && outcome !== "denied";
  return [
    {
      type: "call-ended",
      at,
      id,
      tool,
      senders,
      requests,
      outcome,
      result: isKept ? clip(result, policy.limits.callChars) : "",
      durationMs: isTimed ? Math.max(0, at - since) : undefined,
      endsRun,
    },
  ];
}

/** The replies that post a result's files. They are appended with the call's end, and so only once. */
export function resultFiles(state: State, files: readonly StoredFile[], at: number): NewEntry[] {
  return newFileReplies(openTurn(state), files, at);
}
