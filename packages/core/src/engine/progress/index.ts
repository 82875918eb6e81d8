// A turn that works for long has one status post. The post's id is journalled, so the post is
// removed after a crash too. A preview that no reply has replaced is removed in the same way.

import type { SendOutcome } from "../../ports/channel.js";
import { MINUTE, SECOND } from "../../time.js";
import type { Folds } from "../kernel/feature.js";
import { record, type Step, wait } from "../kernel/step.js";
import { editInterval } from "../outbox/preview.js";
import { turnReply } from "../outbox/replies.js";
import { isRetryDue, retryTime } from "../outbox/retry.js";
import type { EditStep } from "../outbox/steps.js";
import { isAsking } from "../questions/state.js";
import { isWaiting } from "../retries/state.js";
import type { NewEntry, Situation, State } from "./needs.js";
import type { Progress } from "./state.js";
import { wordStatus } from "./wording.js";

export { entries } from "./entries.js";
export { notices, settings } from "./settings.js";
export { initial, stateSchema } from "./state.js";

const addPost = (
  { progress }: State,
  post: Pick<Progress["posts"][number], "id" | "turn" | "isPreview">,
): Partial<State> => ({
  progress: { ...progress, posts: [...progress.posts, { ...post, failures: 0, notBefore: 0 }] },
});

/** Takes on the removal of a preview that the outbox has just let go of without replacing it. */
function takeReleasedPreview(state: State, before: State): Partial<State> {
  const { preview } = before.outbox;
  if (!preview || preview.id === state.outbox.preview?.id) return {};
  return addPost(state, { id: preview.id, turn: preview.turn, isPreview: true });
}

export const fold: Folds<State, NewEntry> = {
  "turn-ended": (state, _, before) => takeReleasedPreview(state, before),
  // The run that continues the turn gets a new status post.
  "turn-deferred": ({ progress }) => ({ progress: { posts: progress.posts } }),
  "send-deferred": (state, _, before) => takeReleasedPreview(state, before),
  reply: ({ progress }, { source, turn }) =>
    source === "status" ? { progress: { ...progress, turn } } : {},
  "part-ended"(state, { reply, id }, before) {
    const { source, turn = 0 } = state.outbox.replies.find(({ seq }) => seq === reply) ?? {};
    if (source === "preview") return takeReleasedPreview(state, before);
    return source === "status" && id !== undefined ? addPost(state, { id, turn }) : {};
  },
  "reply-ended"(state, { reply }, before) {
    const { source, part } = before.outbox.replies.find(({ seq }) => seq === reply) ?? {};
    const { progress = state.progress } = takeReleasedPreview(state, before);
    // A status post that the platform put off, or that another reply overtook, is tried again later.
    const wasSkipped = source === "status" && part === 0;
    return { progress: wasSkipped ? { posts: progress.posts } : progress };
  },
  "status-removed"({ progress }, { id, retryAt }) {
    const posts = progress.posts.flatMap((it) => {
      if (it.id !== id) return [it];
      return retryAt === undefined
        ? []
        : [{ ...it, failures: it.failures + 1, notBefore: retryAt }];
    });
    return { progress: { ...progress, posts } };
  },
};

const FIRST_AFTER = 5 * SECOND;

/** A status post changes at most this often when it has a new step, and when only its time is old. */
const NEWS_INTERVAL = 3 * SECOND;
const CLOCK_INTERVAL = 15 * SECOND;

const interval = (situation: Situation, isNews: boolean): number =>
  Math.max(isNews ? NEWS_INTERVAL : CLOCK_INTERVAL, editInterval(situation));

export function next(
  state: State,
  situation: Situation,
): Step<NewEntry> | EditStep | { action: "remove-status"; id: string } {
  const { turn, progress, outbox } = state;
  const { now, activity, policy } = situation;
  // A turn that waits for the model is not working, so its status post goes too.
  const working = isWaiting(state) ? undefined : turn;
  const stale = progress.posts.find((it) => it.isPreview || it.turn !== working?.id);
  if (
    stale &&
    !situation.busy.has("remove-status") &&
    !outbox.replies.some((it) => it.turn === stale.turn)
  ) {
    if (isRetryDue(stale.notBefore, now)) return { action: "remove-status", id: stale.id };
    if (!working) return wait(stale.notBefore);
  }

  if (!activity || !policy.progress || !situation.canRemove || situation.run !== "running")
    return wait();
  // A room event or a scheduled turn may end in silence, so neither gets a status post.
  if (turn?.kind !== "user_request" || turn.cause?.schedule || state.phase === "answered")
    return wait();
  if (situation.sending || outbox.replies.length > 0 || outbox.preview || isAsking(state))
    return wait();
  const post = progress.posts.find((it) => !it.isPreview && it.turn === turn.id);
  if (!post && progress.turn === turn.id) return wait();
  const due = post
    ? activity.shownAt + interval(situation, activity.isNews)
    : Math.max(activity.since + FIRST_AFTER, activity.shownAt + MINUTE);
  if (due > now) return wait(due);
  const text = wordStatus(activity, turn.at, situation);
  if (!post) return record({ ...turnReply(turn, "status", text, now), replyTo: undefined });
  const [part] = situation.render(text) ?? [];
  if (!part) return wait();
  return {
    action: "edit",
    post: "status",
    delivery: { part, key: `${turn.inboundId}#status`, replace: post.id, temporary: true },
  };
}

export function afterRemoval(
  { progress }: State,
  id: string,
  sent: SendOutcome,
  at: number,
): NewEntry {
  const failures = progress.posts.find((it) => it.id === id)?.failures ?? 0;
  return { type: "status-removed", at, id, retryAt: retryTime(sent, failures, at) };
}
