// What a search may look at, and how its lines are given to the model.

import { excerpt, type Rated } from "../../search/rank.js";
import { MINUTE } from "../../time.js";
import type { Found, Past } from "../history/find.js";
import { frameLine } from "../history/frame-line.js";
import { START } from "../kernel/mark.js";
import type { Searchable, ToolScope } from "../kernel/tool.js";
import { markBefore } from "../queue/marks.js";
import { openTurn } from "../turn/state.js";
import type { NewEntry, Situation, State } from "./needs.js";

export type RecallScope = Pick<
  ToolScope<State, Situation>,
  "conversations" | "situation" | "commit"
>;

/** The `seq` of a chat's last edit, deletion or erasure, as its store has it now. */
async function lastRevision({ read }: Searchable<State>): Promise<number> {
  const [last] = await read({
    types: ["edited", "deleted", "erased"],
    newestFirst: true,
    limit: 1,
  });
  return last?.seq ?? 0;
}

/**
 * The part of a conversation that may be searched. It leaves out what is withheld and, in the
 * conversation that asks, the present turn.
 */
async function pastOf(conversation: Searchable<State>, asks: boolean): Promise<Past> {
  const { state } = conversation;
  const from = state.session.withheldUpTo ?? START;
  const turn = asks ? openTurn(state) : undefined;
  const upTo = turn?.from ?? markBefore(state, undefined);
  // The text of the turn's own files is journalled after the turn's start.
  const before = Math.max(turn?.id ?? state.seq + 1, (state.documents.at(-1)?.seq ?? 0) + 1);
  // A joined chat's state is from before this turn, and does not know of the deletions since.
  const revisions = asks ? state.revisions : await lastRevision(conversation);
  return { ...conversation, state: { revisions }, span: { from, upTo }, before };
}

interface Shown {
  line: Rated;
  text: string;
}

/** As many of the best lines as fit, in the order in which they were said. */
function fit({ lines, weights, sources }: Found, chars: number, timeZone: string): Shown[] {
  const shown: Shown[] = [];
  let room = chars;
  for (const line of lines) {
    const { role, speaker, at } = line;
    const about = { role, speaker, at, isData: sources.get(line)?.isData === true };
    const text = frameLine({ ...about, text: excerpt(line.text, weights) }, timeZone);
    if (text.length > room) break;
    shown.push({ line, text });
    room -= text.length + 1;
  }
  // A platform's clock and ours differ a little, so within a minute the journal knows better.
  const minute = ({ line }: Shown): number => Math.floor(line.at / MINUTE);
  return shown.sort((a, b) => minute(a) - minute(b) || a.line.seq - b.line.seq);
}

/**
 * The conversations that are searched, as a `recalled` entry names them: `undefined` for the one
 * that asks, and then the ids of those that are joined to it.
 */
export const conversationsOf = ({ joined }: Situation): (string | undefined)[] => [
  undefined,
  ...joined.map((it) => it.conversation),
];

/** Records what the session was shown, so that erasing one of those lines erases the session. */
function recalled(shown: readonly Shown[], { sources }: Found, situation: Situation): NewEntry[] {
  return conversationsOf(situation).flatMap((conversation, past) => {
    const lines = shown.map(({ line }) => line).filter((it) => sources.get(it)?.past === past);
    if (lines.length === 0) return [];
    const seqs = [...new Set(lines.flatMap((it) => [sources.get(it)?.seq ?? it.seq, it.seq]))];
    const oldestAt = Math.min(...lines.map(({ at }) => at));
    return [{ type: "recalled", at: situation.now, conversation, seqs, oldestAt }];
  });
}

/** Gives the lines that `find` picks, framed and in at most `chars`, once they are recorded as shown. */
export async function showLines(
  { conversations, situation, commit }: RecallScope,
  chars: number,
  find: (pasts: Past[]) => Promise<Found>,
): Promise<string> {
  const presentPasts = async (): Promise<Past[]> =>
    Promise.all((await conversations()).map((one, place) => pastOf(one, place === 0)));
  for (;;) {
    const pasts = await presentPasts();
    const found = await find(pasts);
    const shown = fit(found, chars, situation.policy.timeZone);
    if (shown.length === 0) return "";
    // A message that was deleted during the search may be among the results. A deletion that comes
    // after the append finds the record, so the chats are looked at once more after it.
    const isCurrent = ({ revisions }: Past["state"], place: number): boolean =>
      revisions === pasts[place]?.state.revisions;
    const entries = recalled(shown, found, situation);
    await commit((state) => ({ entries: isCurrent(state, 0) ? entries : [] }));
    if ((await presentPasts()).every(({ state }, place) => isCurrent(state, place)))
      return shown.map((it) => it.text).join("\n");
  }
}
