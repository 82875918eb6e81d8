// What hooks are told of ended sessions.

import type { ErasedSession, Gap, SpokenLine } from "../../ports/hook.js";
import { isJob, type JobEntry, reachOf, targetOf } from "../erasure/target.js";
import { isInSpan, type Line, spanRange, toLines } from "../history/lines.js";
import { pages, readAll } from "../history/pages.js";
import { isEmptied, revise } from "../history/revise.js";
import { eraseTalk, isTalk, sourceSeq, type Talk } from "../history/talk.js";
import type { Read } from "../kernel/entry.js";
import { START } from "../kernel/mark.js";
import type { Entry } from "../machine.js";
import { isBlank } from "../queue/erase-message.js";
import { eraseEntry } from "../tables.js";
import { questionLines } from "./questions.js";
import type { Ended } from "./state.js";

type Span = Omit<Ended, "hooks">;

interface SessionTalk {
  /** The talk as it stands, and the entries whose text has been erased from the journal. */
  left: Talk[];
  erased: Talk[];
  questions: Line[];
}

async function readTalk(session: Span, read: Read<Entry>): Promise<SessionTalk> {
  const entries = await readAll(read, { ...spanRange(session), before: session.id });
  // Later edits are left out, so that a repeated call has the same lines.
  const deletions = await readAll(read, { after: session.id, types: ["deleted", "erased"] });
  const own = entries.filter(isTalk).filter((entry) => isInSpan(entry, session));
  const jobs = [...entries, ...deletions]
    .filter(isJob)
    .map((it) => ({ ...it, target: targetOf(it) }));
  const erase = (entry: Entry): Entry =>
    jobs.reduce((it, { seq, target }) => (seq > it.seq ? eraseEntry(it, target) : it), entry);
  return {
    left: revise(own, [...entries, ...deletions].filter(isTalk)),
    erased: own.filter(isEmptied),
    questions: await questionLines(session, read, erase),
  };
}

/** The lines of `entries`, with the questions in their places. A reply stands where it was made. */
function linesWith(questions: readonly Line[], entries: readonly Talk[]): Line[] {
  const places = new Map(entries.map((entry) => [entry.seq, sourceSeq(entry)]));
  const place = ({ seq }: Line): number => places.get(seq) ?? seq;
  return [...toLines(entries), ...questions].sort((a, b) => place(a) - place(b));
}

function linesLeft({ left, questions }: SessionTalk): SpokenLine[] {
  const asked = questions.filter(({ text }) => text !== "");
  return linesWith(asked, left).map(({ role, speaker, text, at }) => ({ role, speaker, text, at }));
}

export async function sessionLines(session: Span, read: Read<Entry>): Promise<SpokenLine[]> {
  return linesLeft(await readTalk(session, read));
}

/** The ended sessions that have anything from `seq` on. Each began when the one before it ended. */
async function* sessionsFrom(seq: number, read: Read<Entry>): AsyncGenerator<Span> {
  const types = ["session-ended"];
  const [earlier] = await read({ types, before: seq, newestFirst: true, limit: 1 });
  let from = earlier?.type === "session-ended" ? earlier.upTo : START;
  for await (const page of pages(read, { types, after: earlier?.seq }))
    for (const entry of page) {
      if (entry.type !== "session-ended") continue;
      const { seq: id, reason, upTo } = entry;
      yield { id, reason, from, upTo };
      from = upTo;
    }
}

/** Where erased lines stand among the others. */
function gapsIn(lines: readonly Line[]): Gap[] {
  const gaps: Gap[] = [];
  let index = 0;
  for (const { role, text, at, items } of lines) {
    const erasedItems = items.filter(({ message }) => isBlank(message)).length;
    const isGone = items.length === 0 ? text === "" : erasedItems === items.length;
    if (isGone || erasedItems > 0) gaps.push({ index, role, at, partial: !isGone });
    if (!isGone) index += 1;
  }
  return gaps;
}

/** The ended sessions from which a job has taken a line. The journal must be rewritten already. */
export async function* erasedSessions(
  job: JobEntry,
  read: Read<Entry>,
): AsyncGenerator<Omit<ErasedSession, "address" | "timeZone">> {
  if (job.type === "erased" && job.person === undefined) return;
  const target = targetOf(job);
  const lastSeq = job.type === "deleted" ? Math.max(0, ...job.seqs) : job.seq;
  for await (const session of sessionsFrom(reachOf(job), read)) {
    if (Math.min(session.from.heard, session.from.said) >= lastSeq) return;
    const talk = await readTalk(session, read);
    const { left, erased, questions } = talk;
    const hasLostTalk = erased.some((entry) => eraseTalk(entry, target) !== entry);
    const hasLostQuestion = questions.some(
      ({ text, seq }) => text === "" && (target.notices || target.messages?.has(seq)),
    );
    if (!hasLostTalk && !hasLostQuestion) continue;
    const gaps = gapsIn(linesWith(questions, [...left, ...erased]));
    yield { id: session.id, reason: session.reason, lines: linesLeft(talk), gaps };
  }
}
