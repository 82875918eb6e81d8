// Reads the sessions that can be returned to. A session that has been resumed before has several
// stretches in the journal, and is listed once, by its last.

import { withoutMention } from "../commands/parse.js";
import { isInSpan, type Line, type Span, toLines } from "../history/lines.js";
import { readRevised } from "../history/revise.js";
import { talkReader } from "../history/talk.js";
import { isOneOf, type Read } from "../kernel/entry.js";
import { START } from "../kernel/mark.js";
import { markBefore } from "../queue/marks.js";
import { entries } from "../session/entries.js";
import type * as session from "../session/needs.js";
import { type Kept, keptOf } from "../session/state.js";

export interface PastSession extends Span {
  kept: Kept;
  /** The session's first line that a person said, or else its first line. */
  opening: Line;
}

export interface SessionList {
  present: PastSession | undefined;
  /** The one that ended last comes first. */
  past: PastSession[];
}

interface State extends session.State {
  revisions: number;
}

const MOST_LISTED = 20;
/**
 * More ends are read than sessions are listed, because many belong to empty sessions or to earlier
 * stretches.
 */
const MOST_ENDS_READ = 200;
const OPENING_ENTRIES = 20;

/** Gives nothing for a session in which nothing was said, or whose talk has been erased. */
async function withOpening(
  session: Omit<PastSession, "opening">,
  state: State,
  readAny: Read,
  handle: string,
): Promise<PastSession | undefined> {
  const { from, upTo, kept } = session;
  const read = talkReader(readAny);
  const after = Math.min(from.heard, from.said);
  const types = ["message", "transcribed", "said", "desk-said"];
  const first = await read({ types, after, before: upTo.said + 1, limit: OPENING_ENTRIES });
  const own = first.filter(
    (entry) => isInSpan(entry, session) && !kept.skipped.some((span) => isInSpan(entry, span)),
  );
  const lines = toLines(await readRevised(own, state, read));
  const opening = lines.find(({ role }) => role === "user") ?? lines[0];
  if (!opening) return undefined;
  // In a group every session begins with the bot's name, which would crowd out the first words.
  const text = withoutMention(opening.text, handle) || opening.text;
  return { ...session, opening: { ...opening, text } };
}

export async function listSessions(state: State, read: Read, handle: string): Promise<SessionList> {
  const now = keptOf(state.session);
  const upTo = markBefore(state, undefined);
  const present = await withOpening({ from: now.from, upTo, kept: now }, state, read, handle);

  const range = { types: ["session-ended"], newestFirst: true, limit: MOST_ENDS_READ + 1 };
  const ends = (await read(range)).flatMap((entry) =>
    isOneOf(entries, entry) && entry.type === "session-ended" ? [entry] : [],
  );
  const seen = new Set([now.from.said]);
  const past: PastSession[] = [];
  for (const [index, end] of ends.slice(0, MOST_ENDS_READ).entries()) {
    // An end of format 2 keeps nothing, so its session is resumed from a recap.
    const from = ends[index + 1]?.upTo ?? START;
    const kept = end.kept ?? { from, skipped: [], bindings: [], excluded: [] };
    if (seen.has(kept.from.said)) continue;
    seen.add(kept.from.said);
    const session = await withOpening(
      { from: kept.from, upTo: end.upTo, kept },
      state,
      read,
      handle,
    );
    if (session && past.push(session) === MOST_LISTED) break;
  }
  return { present, past };
}
