import { giveUp } from "../outbox/outcome.js";
import { handled } from "../queue/answer.js";
import type { Request } from "../queue/state.js";
import { skipUpTo } from "../schedules/adjust.js";
import type { Schedule } from "../schedules/state.js";
import { endTurn } from "../turn/end-turn.js";
import type { NewEntry, Situation, State } from "./needs.js";
import type { Restore } from "./rights.js";

const isProgramsRequest = (request: Request): boolean =>
  request.type === "post" || (request.type === "prompt" && !request.cause);

const isProgramsSchedule = ({ turn, inSettings, postponed }: Schedule): boolean =>
  turn === undefined && !inSettings && !postponed;

/** The entries that drop the next piece of work that came from the backup, if there is one. */
export function dropStale(state: State, restore: Restore, situation: Situation): NewEntry[] {
  const { now } = situation;
  // A backup can hold entries from the moments after `backupAt`, so all before the first start is
  // stale. Only a program can have added something new to the restored store by then.
  const isStale = ({ at }: { at: number }, isProgramsOwn = false): boolean =>
    isProgramsOwn ? at <= restore.backupAt : at < restore.at;
  const { outbox, questionPosts, turn, background } = state;

  // The posts go first, because to end their turn or their reply would have them edited or removed.
  if ([outbox.preview, ...questionPosts].some((it) => it && isStale(it)))
    return [{ type: "posts-abandoned", at: now }];
  const [reply] = outbox.replies;
  if (reply && isStale(reply)) return giveUp(state, "it was restored from a backup", situation);
  if (turn && isStale(turn)) return endTurn(state, { reason: "restored" }, now);
  if (background && isStale({ at: background.since }))
    return [{ type: "background-ended", at: now }];
  const requests = state.queue.requests.filter((it) => isStale(it, isProgramsRequest(it)));
  if (requests.length > 0) return [handled(requests, "restored", now)];
  return state.schedules
    .filter((it) => isStale(it, isProgramsSchedule(it)) && it.dueAt <= restore.at)
    .map((it) => skipUpTo(it, restore.at, situation));
}
