// Old lines that match a new message strongly come with that message. No model picks them.

import { hasStrongMatch, subjectTerms } from "../../search/strength.js";
import { bothEnds } from "../../search/words.js";
import { withoutMention } from "../commands/parse.js";
import { findLines, type Past } from "../history/find.js";
import { isInSpan, type Line, type Span } from "../history/lines.js";
import { mayHoldData, sourceSeq, type Talk } from "../history/talk.js";
import { isOneOf, type Read } from "../kernel/entry.js";
import { START } from "../kernel/mark.js";
import { resumption } from "../session/binding.js";
import { entries as sessionEntries } from "../session/entries.js";
import { type Holdings, holdingsAfter, isInAny } from "../session/holdings.js";
import type { Session } from "../session/state.js";
import { openTurn } from "../turn/state.js";
import type { Situation, State } from "./needs.js";
import { conversationsOf, type RecallScope, showLines } from "./show.js";

const HEADING =
  "Older lines that match the new message. They may be beside the point, and need no answer:";
/** The heading and the tag around it count towards `session.recallChars`. */
const HEADING_CHARS = HEADING.length + 40;
/** A very long message is looked up by this many characters from each of its ends. */
const CHARS_PER_END = 1000;
/** A line that scores under this share of the best is not worth its tokens unasked. */
const LEAST_SHARE = 0.4;
/** How many of a session's latest searches are checked for lines that it has had. */
const MOST_SEARCHES = 200;

/** For each conversation, the entries that searches have shown to the run's session. */
async function shownBefore(
  state: State,
  { since }: Holdings,
  read: Read,
  situation: Situation,
): Promise<Set<number>[]> {
  const seen = resumption(state, situation).binding?.seen.said ?? 0;
  const runSeq = openTurn(state).run?.seq ?? 0;
  const range = { types: ["recalled"], after: since, newestFirst: true, limit: MOST_SEARCHES };
  const searches = (await read(range)).flatMap((entry) =>
    // The session may not have kept a run that ended without binding it.
    isOneOf(sessionEntries, entry) &&
    entry.type === "recalled" &&
    (entry.seq <= seen || entry.seq > runSeq)
      ? [entry]
      : [],
  );
  return conversationsOf(situation).map(
    (name) => new Set(searches.flatMap((it) => (it.conversation === name ? it.seqs : []))),
  );
}

/** Whoever goes back to a session wants only its history, so it is brought no other session's talk. */
const otherSessions = ({ from, resumed }: Session): Span[] =>
  resumed ? [] : [{ from: START, upTo: from }];

/**
 * Outside data may not come, because a stranger could word it to match anybody's message. A message
 * that the model could not take may not either, because it would make each turn fail.
 */
function mayComeUnasked(entry: Talk, { session, recall }: State): boolean {
  if (mayHoldData(entry)) return false;
  if (entry.type === "imported" || entry.type === "said") return true;
  return ![session, recall].some(({ excluded }) => isInAny(excluded, sourceSeq(entry)));
}

/** Whether an entry of the asking conversation is one that its session lacks. */
function isLacking(entry: Talk, { session }: State, { omitted }: Holdings): boolean {
  if (entry.type === "imported") return true;
  const seq = entry.type === "said" ? entry.seq : sourceSeq(entry);
  if (isInAny(omitted, seq)) return true;
  return otherSessions(session).some((span) => isInSpan(entry, span));
}

/** The `seq` of the last entry that the session may lack, or 0 if it has the whole conversation. */
function lastLacking({ session, recall }: State, { omitted }: Holdings): number {
  const withTalk = otherSessions(session).filter(({ upTo }) => upTo.count > 0);
  const ends = [...withTalk.map(({ upTo }) => upTo.said), ...omitted.map(({ upTo }) => upTo)];
  return Math.max(recall.importedUpTo, ...ends);
}

/** In a group nearly every message mentions the bot, so the mention would match them all. */
function textOf(messages: readonly Line[], handle: string): string {
  const text = messages
    .map((line) => withoutMention(line.text, handle).replaceAll(`@${handle}`, ""))
    .join("\n");
  return bothEnds(text, CHARS_PER_END);
}

/** The old lines for the messages that the open run is about to be given, as a paragraph of turn context. */
export async function recallUnasked(
  messages: readonly Line[],
  handle: string,
  scope: RecallScope,
): Promise<string[]> {
  const { situation } = scope;
  const { timeZone, session: settings } = situation.policy;
  const [own, ...joined] = await scope.conversations();
  const run = own && openTurn(own.state).run;
  if (!own || !run || settings.recallChars <= HEADING_CHARS) return [];
  const { state } = own;
  const holdings = holdingsAfter(resumption(state, situation).binding?.holdings, run);
  const last = lastLacking(state, holdings);
  if (last === 0 && situation.joined.length === 0) return [];
  const text = textOf(messages, handle);
  const terms = subjectTerms(text);
  if (terms.length === 0) return [];

  const shown = await shownBefore(state, holdings, own.read, situation);
  const isNew = (past: number, seq: number): boolean => !shown[past]?.has(seq);
  function narrowed(past: Past, place: number): Past {
    const other = joined[place - 1];
    if (other) return { ...past, admits: (entry) => mayComeUnasked(entry, other.state) };
    return {
      ...past,
      before: Math.min(past.before, last + 1),
      admits: (entry) => mayComeUnasked(entry, state) && isLacking(entry, state, holdings),
    };
  }
  const lines = await showLines(scope, settings.recallChars - HEADING_CHARS, async (pasts) => {
    const searched = pasts.map(narrowed);
    const found = await findLines({ text, terms, timeZone, leastShare: LEAST_SHARE }, searched);
    const isStrong = await hasStrongMatch(terms, [...found.sources.keys()]);
    // Lines that were shown before are ranked too, so that weaker ones do not take their place.
    const fresh = found.lines.filter((it) => isNew(found.sources.get(it)?.past ?? 0, it.seq));
    return { ...found, lines: isStrong ? fresh : [] };
  });
  return lines === "" ? [] : [`${HEADING}\n${lines}`];
}
