import type { EntryOf } from "./kernel/entry.js";
import type { Entry, NewEntry, State } from "./machine.js";
import type { Trouble } from "./outbox/state.js";
import { isAsking } from "./questions/state.js";
import { isWaiting } from "./retries/state.js";

export interface RunAccount {
  session: "resumed" | "fresh";
  /** Why the session is a fresh one. */
  reason?: string | undefined;
  sessionId?: string | undefined;
  machine: string;
  directive: "tool-only" | "room-event" | "none";
  /** The outcome is `unfinished` while the run goes on, or if a crash cut the run short. */
  outcome: EntryOf<NewEntry, "run-ended">["outcome"] | "unfinished";
  failure?: string | undefined;
  /** Why the model was nudged after this run. */
  nudge?: string | undefined;
}

export interface ReplyAccount {
  seq: number;
  source: EntryOf<NewEntry, "reply">["source"];
  state: "waiting" | "done";
  retries: number;
  possibleDuplicate: boolean;
  parts: { outcome: EntryOf<NewEntry, "part-ended">["outcome"]; reason?: string | undefined }[];
}

export interface TurnAccount {
  seq: number;
  at: number;
  kind: EntryOf<NewEntry, "turn-started">["kind"];
  mode: EntryOf<NewEntry, "turn-started">["mode"];
  messages: number;
  /** Why the previous session ended. Only the first turn of the next session has this. */
  afterReset?: string | undefined;
  runs: RunAccount[];
  approvals: { allowed: boolean; reason: string }[];
  replies: ReplyAccount[];
  /** Why the turn ended. This is absent while the turn is open. */
  ended?: string | undefined;
}

function noteReply(entry: Entry, replies: ReadonlyMap<number, ReplyAccount>): void {
  const reply = "reply" in entry ? replies.get(entry.reply) : undefined;
  if (!reply) return;
  if (entry.type === "part-ended")
    reply.parts.push({ outcome: entry.outcome, reason: entry.reason });
  if (entry.type === "reply-ended") reply.state = "done";
  if (entry.type === "send-deferred") {
    reply.retries += 1;
    reply.possibleDuplicate ||= entry.mayDouble === true;
  }
}

function noteTurn(entry: Entry, turn: TurnAccount): void {
  const run = turn.runs.at(-1);
  if (entry.type === "run-started") {
    const { sessionId, fresh: reason, machine, directive = "none" } = entry;
    const session = sessionId === undefined ? "fresh" : "resumed";
    turn.runs.push({ session, reason, sessionId, machine, directive, outcome: "unfinished" });
  }
  if (entry.type === "run-ended" && run) {
    run.outcome = entry.outcome;
    run.failure = entry.failure;
    run.sessionId ??= entry.bound?.sessionId;
  }
  if (entry.type === "nudged" && run) run.nudge = entry.reason;
  if (entry.type === "approval-settled")
    turn.approvals.push({ allowed: entry.allowed, reason: entry.reason });
  if (entry.type === "turn-extended" || entry.type === "steered")
    turn.messages += entry.requests.length;
  if (entry.type === "turn-ended") turn.ended = entry.reason;
}

/** An account of each turn that starts in `entries`, without anything that was said. */
export function explainTurns(entries: readonly Entry[]): TurnAccount[] {
  const turns: TurnAccount[] = [];
  const replies = new Map<number, ReplyAccount>();
  let afterReset: string | undefined;
  for (const entry of entries) {
    const { seq, at } = entry;
    const turn = turns.at(-1);
    if (entry.type === "session-ended") afterReset = entry.reason;
    else if (entry.type === "turn-started") {
      const { kind, mode, requests } = entry;
      turns.push({
        seq,
        at,
        kind,
        mode,
        messages: requests.length,
        afterReset,
        runs: [],
        approvals: [],
        replies: [],
      });
      afterReset = undefined;
    } else if (entry.type === "reply" && turn && entry.turn === turn.seq) {
      const reply: ReplyAccount = {
        seq,
        source: entry.source,
        state: "waiting",
        retries: 0,
        possibleDuplicate: false,
        parts: [],
      };
      turn.replies.push(reply);
      replies.set(seq, reply);
    } else if (turn) {
      noteTurn(entry, turn);
      noteReply(entry, replies);
    }
  }
  return turns;
}

export interface ConversationSummary {
  lastAt: number | undefined;
  messages: number;
  /** Turns of the current session. */
  turns: number;
  inTurn: boolean;
  /** When the open turn tries again, if it is waiting for the model. */
  retryAt?: number | undefined;
  waitingRequests: number;
  unsentReplies: number;
  /**
   * How many parts were ever undelivered or possibly doubled. `troubles` has the latest of them.
   */
  troubleCount: number;
  troubles: Trouble[];
  /** How many turns ever ended in a failure. */
  failedTurns: number;
  lastFailure?: { at: number; reason: string } | undefined;
}

export function summarize(state: State): ConversationSummary {
  return {
    lastAt: state.lastAt,
    messages: state.queue.messages,
    turns: state.session.turns,
    inTurn: state.turn !== undefined,
    retryAt: isWaiting(state) ? state.retries.outage?.retryAt : undefined,
    waitingRequests: state.queue.requests.length,
    unsentReplies: state.outbox.replies.length,
    troubleCount: state.outbox.troubleCount,
    troubles: state.outbox.troubles,
    ...state.activity,
  };
}

/**
 * Since when somebody has been waiting for the bot. An open question does not count, nor does a usage
 * limit with a known reset: the chat has been told, and there is nothing for an operator to mend.
 */
export function waitingSince(state: State): number | undefined {
  const { queue, turn, outbox } = state;
  const isExpected =
    isAsking(state) || !!state.desk || state.retries.outage?.resetsAt !== undefined;
  const asked = isExpected ? [] : [queue.requests[0]?.at, turn?.askedAt];
  const times = [...asked, outbox.replies[0]?.at].filter((at) => at !== undefined);
  return times.length > 0 ? Math.min(...times) : undefined;
}
