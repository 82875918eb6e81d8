import type { SpokenLine } from "../../ports/hook.js";
import { isInSpan, spanRange, toLines } from "../history/lines.js";
import { revise } from "../history/revise.js";
import { talkReader } from "../history/talk.js";
import type { Read } from "../kernel/entry.js";
import type { Entry } from "../machine.js";
import type { Ended } from "./state.js";

export async function sessionLines(
  session: Omit<Ended, "hooks">,
  read: Read<Entry>,
): Promise<SpokenLine[]> {
  const entries = await talkReader(read)({ ...spanRange(session), before: session.id });
  // Later edits are left out, so that a repeated call has the same lines.
  const deletions = await talkReader(read)({ after: session.id, types: ["deleted", "erased"] });
  const said = revise(
    entries.filter((entry) => isInSpan(entry, session)),
    [...entries, ...deletions],
  );
  return toLines(said).map(({ role, speaker, text, at }) => ({ role, speaker, text, at }));
}

/** The ended sessions that have anything from `seq` on. */
export async function sessionsFrom(
  seq: number,
  read: Read<Entry>,
): Promise<Omit<Ended, "hooks">[]> {
  const types = ["session-ended"] as const;
  const [earlier] = await read({ types, before: seq, newestFirst: true, limit: 1 });
  let from = earlier?.type === "session-ended" ? earlier.upTo : { heard: 0, said: 0, count: 0 };
  return (await read({ types, after: earlier?.seq })).flatMap((entry) => {
    if (entry.type !== "session-ended") return [];
    const session = { id: entry.seq, reason: entry.reason, from, upTo: entry.upTo };
    from = entry.upTo;
    return [session];
  });
}
