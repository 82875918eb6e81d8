import type { Store } from "@turnkeeper/core";
import { restoreState } from "@turnkeeper/core/internal";

/**
 * Whether a conversation has no work left. A recurring or a postponed schedule counts as work only
 * while it is overdue. In a seed that `erases`, so does a message that is older than a day.
 */
export async function isIdle(store: Store, id: string, erases: boolean): Promise<boolean> {
  const state = restoreState(await store.load(id));
  if (!state) throw new Error("The checkpoint cannot be read.");
  const { queue, outbox, progress, questions, files, schedules } = state;
  const work = [
    queue.requests,
    outbox.replies,
    progress.posts,
    questions,
    state.questionPosts,
    files,
    state.erasure,
  ];
  const [oldest] = erases ? await store.read(id, { types: ["message"], limit: 1 }) : [];
  const isOverdue = (oldest?.at ?? Infinity) < Date.now() - 86_400_000;
  return (
    !state.turn &&
    !state.desk &&
    !isOverdue &&
    work.every(({ length }) => length === 0) &&
    schedules.every(
      ({ cron, every, dueAt, postponed }) =>
        (postponed?.until ?? (cron || every ? dueAt : 0)) > Date.now(),
    )
  );
}
