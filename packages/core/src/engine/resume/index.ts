// `/sessions` and `/resume`. Going back ends the present session, and begins a new stretch of the
// earlier one. The model gets all of that session's stretches, and the hooks only the new one.

import { clip, codeSpan } from "../../text/quote.js";
import { formatTime } from "../../time.js";
import type { Job } from "../erasure/state.js";
import type { CommandCall, CommandRow } from "../kernel/command.js";
import { fill, type NoticesOf } from "../kernel/settings.js";
import { record, type Step } from "../kernel/step.js";
import { handled } from "../queue/answer.js";
import type { SessionEntry } from "../session/entries.js";
import { endSession } from "../session/expiry.js";
import type * as session from "../session/needs.js";
import type { PastSession, SessionList } from "./past.js";

export const notices = {
  sessions: "{sessions}\n\n`/resume N` goes back to one.",
  presentSession: "Now: {session}",
  noSessions: "There is no earlier session.",
  unknownSession: "There is no session with that number. `/sessions` lists them.",
  resumed: "Back in the session of {session}",
};

interface State extends session.State {
  erasure: Job[];
}

interface Situation extends session.Situation {
  policy: session.Policy & NoticesOf<typeof notices>;
  address: { chat: string };
  /** Absent until the worker has read the list for a waiting command. */
  sessions: SessionList | undefined;
}

type Call = CommandCall<State, Situation>;

const FIRST_WORDS = 50;

function describe({ opening, kept }: PastSession, { situation: { policy } }: Call): string {
  const words = codeSpan(clip(opening.text.replace(/\s+/g, " "), FIRST_WORDS));
  const isElsewhere = kept.profile !== undefined && kept.profile !== policy.profile;
  const command = `${policy.commandPrefix}project ${kept.profile}`;
  const project = isElsewhere ? ` (${codeSpan(command)})` : "";
  return `${formatTime(opening.at, policy.timeZone)} ${words}${project}`;
}

/** The notice names the messages that it quotes, so that deleting one of them erases it too. */
function answerQuoting(
  { request, situation: { now: at } }: Call,
  text: string,
  quoted: readonly PastSession[],
  ...done: SessionEntry[]
): Step<session.NewEntry> {
  const quotes = quoted.flatMap(({ opening }) => opening.items.map(({ message }) => message.id));
  const key = `${request.id}#0`;
  return record(...done, handled([request], request.command.name, at), {
    type: "reply",
    at,
    source: "notice",
    text,
    key,
    quotes,
  });
}

function list(call: Call): Step<session.NewEntry> | undefined {
  const { sessions, policy } = call.situation;
  if (!sessions) return undefined;
  const { present, past } = sessions;
  const lines = past.map((it, index) => `${index + 1}. ${describe(it, call)}`).join("\n");
  const earlier = lines
    ? fill(policy.notices.sessions, { sessions: lines })
    : policy.notices.noSessions;
  if (!present) return answerQuoting(call, earlier, past);
  const now = fill(policy.notices.presentSession, { session: describe(present, call) });
  return answerQuoting(call, `${now}\n\n${earlier}`, [present, ...past]);
}

function resume(call: Call): Step<session.NewEntry> | undefined {
  const { request, state, situation } = call;
  const { sessions, policy, now: at } = situation;
  if (!sessions) return undefined;
  const number = request.command.argument.replace(/^#|\.$/g, "") || "1";
  const target = sessions.past[Number(number) - 1];
  if (!target) {
    const { noSessions, unknownSession } = policy.notices;
    return answerQuoting(call, sessions.past.length > 0 ? unknownSession : noSessions, []);
  }
  const ended = endSession(state, "new", situation);
  const { kept, upTo, opening } = target;
  // An erasure that is over has removed every agent session that had its words, and one that is
  // under way may not have done so yet.
  const isErasing = state.erasure.length > 0 || state.session.toErase !== undefined;
  const resumed: SessionEntry = {
    type: "session-resumed",
    at,
    ...kept,
    skipped: [...kept.skipped, { from: upTo, upTo: ended.upTo }],
    bindings: isErasing ? [] : kept.bindings,
    startedAt: opening.at,
  };
  const notice = fill(policy.notices.resumed, { session: describe(target, call) });
  return answerQuoting(call, notice, [target], ended, resumed);
}

export const commands: readonly CommandRow<State, Situation>[] = [
  {
    name: "sessions",
    description: "List the earlier sessions",
    perform: list,
    allows: () => true,
    urgent: true,
  },
  {
    name: "resume",
    description: "Go back to the last session, or to one that /sessions lists",
    argument: "number",
    perform: resume,
    allows: ({ request, situation }) => situation.address.chat === request.sender.id,
    unblocks: true,
  },
];
